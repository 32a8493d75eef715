"""Real processes, a real Dask cluster on this machine, and real kills."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from running import answer, run, start

FIVE = ["--where", "variables a b c d e", "--class", "directed"]
ENDLESS = ["--where", "variables " + " ".join(f"v{i}" for i in range(14))]


def eventually(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def workers_of(process):
    return [
        child for child in psutil.Process(process.pid).children() if "spawn_main" in " ".join(child.cmdline())
    ]


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    dask, record = Path(sys.executable).with_name("dask"), folder / "scheduler.json"
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        record,
    ]
    quiet = {"stderr": subprocess.DEVNULL, "cwd": folder}
    processes = [subprocess.Popen([dask, "scheduler", "--port", "0", *local], **quiet)]
    try:
        eventually(lambda: record.exists() and record.read_text().endswith("}"))
        address = json.loads(record.read_text())["address"]
        processes += [
            subprocess.Popen([dask, "worker", "--nthreads", "1", "--no-nanny", *local], **quiet) for _ in "12"
        ]
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize(
    "question",
    [
        ["count", *FIVE],
        ["summary", "--like", "examples/figure8.graph"],
        ["list", "--like", "examples/figure8.graph"],
        ["census", "4", "--class", "chain"],
    ],
)
def test_one_process_two_processes_and_dask_agree(question, cluster):
    def result(*options):
        lines = [json.loads(line) for line in run(*question, "--json", *options).stdout.splitlines()]
        return sorted(sorted(graph["edges"]) for graph in lines) if question[0] == "list" else lines

    assert result() == result("--jobs", "2") == result("--scheduler", cluster[0]) != []


# Too large for one solver to settle before the work is shared.
SUMMARY = [
    "summary",
    "--where",
    "variables " + " ".join(f"v{i}" for i in range(36)) + "; v0 ~> v1; v2 _||_ v3",
    "--json",
]


@pytest.mark.parametrize("remote", [False, True])
def test_a_worker_killed_midway(remote, cluster):
    with start(
        *SUMMARY, "--verbose", *(["--scheduler", cluster[0]] if remote else ["--jobs", "2"])
    ) as process:
        eventually(lambda: "a part took" in next(process.stderr))
        (cluster[1][0] if remote else workers_of(process)[0]).kill()
        output, errors = process.communicate(timeout=300)
    assert "a part took" in errors
    assert (process.returncode, output) == (0, run(*SUMMARY).stdout)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL, None], ids=["ctrl-c", "kill", "timeout"])
def test_no_child_is_left(stop):
    with start("count", *ENDLESS, "--jobs", "2", *["--timeout", "4"] * (stop is None)) as process:
        eventually(lambda: workers_of(process))
        children = psutil.Process(process.pid).children(recursive=True)
        if stop:
            process.send_signal(stop)
        assert process.wait(timeout=60) == {signal.SIGINT: 130, signal.SIGKILL: -9, None: 3}[stop]
    eventually(lambda: all(map(gone, children)), 30 if stop == signal.SIGKILL else 0)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL, None], ids=["ctrl-c", "kill", "timeout"])
def test_the_first_compiling_ends_with_its_run(stop, tmp_path):
    lines = "; ".join(["a _||_ b @ 1; not a _||_ b | c @ 2; a _||_ c @ 0.5"] * 20)
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with start("best", "--where", lines, *["--timeout", "2"] * (stop is None), env=cold) as process:
        (compiler,) = eventually(psutil.Process(process.pid).children)
        if stop:
            process.send_signal(stop)
        code = process.wait(timeout=60)
    eventually(lambda: gone(compiler), 30 if stop == signal.SIGKILL else 0)
    assert code == 0 or not list(tmp_path.glob("*.o"))


def test_a_limit_ends_a_run_whose_output_is_not_read():
    with start("list", *FIVE, "--timeout", "2") as process:
        assert process.wait(timeout=60) == 3


def test_a_killed_list_resumes(tmp_path):
    output, partial = tmp_path / "graphs.txt", tmp_path / "graphs.txt.partial"
    command = ["list", *FIVE, "--output", output, "--checkpoint", tmp_path / "run"]
    for size in (10_000_000, 50_000_000):
        with start(*command) as process:
            eventually(lambda: partial.exists() and partial.stat().st_size > size)
            process.kill()
        assert not output.exists()
        with partial.open("a") as stream:
            stream.write("a line that was cut sho")
    assert run(*command).returncode == 0 and not partial.exists()
    lines = output.read_text().splitlines()
    assert len(lines) == len(set(lines)) == 2**20 and not any("cut" in line for line in lines)
    other = run("list", *FIVE, "--where", "a -> b", "--checkpoint", tmp_path / "run")
    assert other.returncode == 2 and "another problem" in other.stderr


def test_an_unfinished_list_leaves_the_old_file(tmp_path):
    (output := tmp_path / "graphs").write_text("earlier")
    assert answer("list", *ENDLESS, "--output", output, "--timeout", "0.5")[0] == 3
    assert answer("list", *ENDLESS, "--out", tmp_path / "folder", "--timeout", "0.5")[0] == 3
    assert output.read_text() == "earlier" and list(tmp_path.iterdir()) == [output]


def test_nothing_listens_by_default():
    with start("count", *ENDLESS, "--jobs", "2") as process:
        workers = eventually(lambda: workers_of(process))
        assert not any(each.net_connections("inet") for each in [psutil.Process(process.pid), *workers])
        process.kill()


def test_a_call_that_cannot_be_interrupted_still_ends_and_leaves_no_draft(tmp_path):
    script = (
        "import time; from sepsolve.cli.watchdog import watchdog\n"
        "from sepsolve.formats.files import written\n"
        "with watchdog(0.1, 'unknown'), written('result'): time.sleep(600)"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (3, "unknown\n", [])
