import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from running import COMMAND, answer, run, start

from sepsolve import Graph, Models

KOSTER = "examples/koster.graph"
VAST = ["--where", "variables " + " ".join(f"v{i}" for i in range(14))]


def test_find():
    code, found = answer("find", "examples/koster.sep", "--class", "directed")
    assert code == 0 and Graph(**found["graph"]) in Models(like=Path(__file__).parents[2] / KOSTER)
    code, found = answer("find", "examples/koster.sep")
    assert (code, found["answer"]) == (1, "impossible")
    assert "variables X1, X2, Y1, Y2" in found["conflict"]
    assert not any("only" in line or "inseparable" in line for line in found["conflict"])
    assert answer("count", "-", stdin="\n".join(found["conflict"])) == (0, 0)


@pytest.mark.parametrize(
    ("example", "graph_class", "count"),
    [
        ("koster", "directed", 2),
        ("figure8", "path-diagram", 54),
        ("chain", "chain", 1),
        ("correlated-errors", "admg", 330),
    ],
)
def test_examples_in_their_own_class(example, graph_class, count):
    counted = run("count", "--like", f"examples/{example}.graph")
    assert counted.stdout == f"{count}\n" and graph_class in counted.stderr
    as_text = run("list", "--like", f"examples/{example}.graph").stdout.splitlines()
    as_json = run("list", "--like", f"examples/{example}.graph", "--json").stdout.splitlines()
    assert [Graph(line) for line in as_text] == [Graph(**json.loads(line)) for line in as_json]
    assert len(set(as_text)) == count


def test_a_list_says_whether_it_is_whole():
    cut, whole = (run("list", "--like", "a -> b -> c", "--limit", limit) for limit in (2, 3))
    assert (cut.returncode, whole.returncode, len(cut.stdout.splitlines())) == (0, 0, 2)
    assert "stopped early" in cut.stderr and "stopped" not in whole.stderr


def test_a_list_into_a_folder(tmp_path):
    arguments = "list", "--like", "a -> b -> c", "--to", "dagitty", "--out", tmp_path
    assert run(*arguments).returncode == 0
    assert {Models(like=path).count() for path in tmp_path.iterdir()} == {3}
    assert run(*arguments).returncode == 2 and len(list(tmp_path.iterdir())) == 3


def test_verdicts_and_exit_codes():
    assert answer("separated", KOSTER, "X1 _||_ X2") == (0, {"answer": "separated"})
    walk = [["a", "->", "b"], ["b", "<-", "c"]]
    assert answer("separated", "a -> b <- c", "a _||_ c | b") == (1, {"answer": "connected", "walk": walk})
    assert answer("separated", KOSTER, "X1 _||_ X2 | Y1, Y2", "--separation", "sigma")[0] == 1
    witness = {"x": "a", "y": "c", "given": [], "separated_in": 2}
    code, verdict = answer("equivalent", "a -> b -> c", "a -> b <- c")
    assert code == 1 and verdict["witness"] in (witness, witness | {"given": ["b"], "separated_in": 1})
    assert answer("equivalent", "-", "a -- b -- c", stdin="a -> b\nb -> c") == (0, {"answer": "equivalent"})
    assert answer("implied", "a -> b -> c") == (0, {"x": "a", "y": "c", "given": ["b"]})
    assert "selection" in run("implied", "a -> b -> c").stderr
    assert answer("separators", "a -> b -> c", "a", "b")[0] == 1
    code, asked = answer("ask", "a ~> c", "--like", "a -> b -> c", "--share")
    assert (code, asked["answer"], asked["share"]) == (0, "sometimes", "1/3")
    for command in (["ask", "X1 ~> Y1"], ["summary"], ["sample"]):
        code, empty = answer(*command, "examples/koster.sep")
        assert (code, empty["answer"]) == (1, "impossible")


def test_a_pattern_is_a_set():
    for given in (["pdag { a -> b; b -- c; a -- c }"], ["--like", "pdag { a -> b; b -- c; a -- c }"]):
        assert answer("count", *given) == (0, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", "--like", "modle.txt"], "modle.txt: no such file"),
        (["count", "--like", "models/a--b.txt"], "no such file"),
        (["count", "examples"], "folder"),
        (["count"], "no variables"),
        (["count", "--like", "a -> b", "--class", "dgA"], "did you mean 'dag'"),
        (["ask", "a ~> z", "--like", "a -> b"], "unknown variable 'z'"),
        (["separated", "a -> b", "a _||_ b | a"], "two places"),
        (["separated", "a -> b", "a -> b"], "expected one statement"),
        (["equivalent", "a -> b", "a -> c"], "same variables"),
    ],
)
def test_bad_input(arguments, cause):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize(
    "command",
    [["list"], ["sample", "-n", "20", "--seed", "3"], ["summary"], ["export"], ["find", "--class", "mag"]],
)
def test_output_does_not_depend_on_hashing(command):
    outputs = {
        run(*command, "--like", "examples/figure8.graph", PYTHONHASHSEED=seed).stdout for seed in "123"
    }
    assert len(outputs) == 1 and outputs != {""}


def test_a_time_limit_gives_no_partial_count():
    code, stopped = answer("count", *VAST, "--timeout", "0.5")
    assert (code, stopped["answer"]) == (3, "unknown")
    *graphs, last = run("list", *VAST, "--timeout", "0.5", "--json").stdout.splitlines()
    assert json.loads(last)["answer"] == "unknown" and all("edges" in json.loads(graph) for graph in graphs)


def test_ctrl_c():
    with start("count", *VAST, "--verbose") as process:
        assert "route" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (130, "") and "Traceback" not in errors


def test_a_closed_pipe_is_quiet():
    with start("list", *VAST) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, "count", "--like", "a -> b"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2 and "No space" in done.stderr and "Traceback" not in done.stderr


def test_small_jobs_load_no_heavy_library():
    script = "import sys, sepsolve; sepsolve.Models('chain', like='a -> b -> c').count(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numba", "numpy", "networkx", "z3", "scipy", "rich"} & set(loaded)


def test_from_leaves_knowledge_files_alone(tmp_path):
    (tmp_path / "pattern.csv").write_text("a,b\n0,1\n1,0\n")
    (tmp_path / "known.sep").write_text("a -> b\n")
    assert answer("count", tmp_path / "pattern.csv", tmp_path / "known.sep", "--from", "pcalg-cpdag") == (
        0,
        1,
    )


@pytest.mark.parametrize(
    ("name", "options", "target", "noted"),
    [
        ("all.JSON", [], "json", False),
        ("all.dot", [], "dot", False),
        ("all.txt", [], "text", False),
        ("all.out", [], "text", False),
        ("all.lav", [], "text", True),
        ("all.json", ["--to", "text"], "text", False),
        ("all.lav", ["--json"], "json", False),
    ],
)
def test_a_list_follows_an_extension_that_can_hold_it(tmp_path, name, options, target, noted):
    command = ["list", "--like", "a -> b"]
    done = run(*command, *options, "-o", tmp_path / name)
    assert done.returncode == 0 and (tmp_path / name).read_text() == run(*command, "--to", target).stdout
    assert ("--out DIR --to lavaan" in done.stderr) == noted


@pytest.mark.parametrize("command", [["list", "--like"], ["convert"], ["discover", "--data"]])
def test_two_formats_are_refused(command):
    done = run(*command, KOSTER, "--json", "--to", "dot")
    assert done.returncode == 2 and "two formats" in done.stderr
