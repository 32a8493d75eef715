import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sepsolve import Graph, equivalent
from sepsolve.cli import sepsolve
from sepsolve.formats.graph_json import from_json

EXAMPLES = Path(__file__).parents[2] / "examples"
TRUTH = "a -> c <- b; c -> d"


def run(*arguments, code=0):
    result = CliRunner().invoke(sepsolve, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def saved(path, size):
    values = np.random.default_rng(2).normal(size=(size, 400))
    values[2] += values[0] + values[1]
    values[3] += values[2]
    np.savetxt(path, values.T, delimiter=",", header=",".join("abcdefghi"[:size]), comments="")
    return path


@pytest.fixture
def table(tmp_path):
    return saved(tmp_path / "table.csv", 4)


@pytest.mark.parametrize("options", [[], ["--weights", "unit"], ["--alpha", "0.01", "--band", "0.5"]])
def test_written_statements_denote_the_same_set(table, tmp_path, options):
    (problem := tmp_path / "tests.sep").write_text(run("statements", "--data", table, *options).stdout)
    for question in (["best"], ["count", "--within", "150"]):
        assert answer(*question, problem) == answer(*question, "--data", table, *options)


@pytest.mark.parametrize("search", ["exact", "adaptive", "greedy"])
def test_every_search_finds_a_clear_truth_and_obeys_knowledge(table, search):
    assert from_json(answer("find", "--data", table, "--search", search)) == Graph(TRUTH)
    asked = answer("ask", "d ~> c", "--data", table, "--search", search, "--where", "tiers d < c")
    assert asked["answer"] in ("always", "sometimes")
    assert (
        answer("ask", "c ~> d", "--data", table, "--search", search, "--where", "tiers d < c")["answer"]
        == "never"
    )


def test_many_variables_are_searched_adaptively_and_openly(tmp_path):
    result = run("ask", "a -> c", "--data", saved(tmp_path / "wide.csv", 9))
    assert result.stdout.startswith("always")
    assert "adaptive testing" in result.stderr


def test_a_discovered_pag_can_be_read_back(table, tmp_path):
    (path := tmp_path / "pag.json").write_text(
        run("discover", "--data", table, "--class", "mag", "--to", "json").stdout
    )
    assert answer("count", "--like", path) == 4
    ranking = answer("discover", "--data", table, "--search", "greedy", "--top", 2)["ranking"]
    assert equivalent(from_json(ranking[0]["graph"]), TRUTH)
    assert answer("fit", TRUTH, "--data", table)["bic"] == pytest.approx(ranking[0]["bic"])
    assert ranking[0]["bic"] < ranking[1]["bic"]


def test_impossible_knowledge_is_a_no(table):
    assert "impossible" in run("discover", "--data", table, "--where", "a -> b -> a", code=1).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("count --where a->b --alpha 0.1", "--alpha needs --data"),
        ("count --where a->b --columns a,b", "--columns needs --data"),
        ("count --data TABLE --where a->e", "unknown variable 'e'"),
        ("count --data TABLE --search adaptive --weights unit", "--weights needs --search exact"),
        ("count --data TABLE --search greedy --like a->b", "give one of them"),
        ("count --data TABLE --within -1", "from 0 up"),
        ("discover --data TABLE --top 2", "--top needs --search greedy"),
        ("fit a->e --data TABLE", "unknown column 'e'"),
        ("statements --data TABLE --sample-size 9", "goes with a matrix"),
    ],
)
def test_bad_options(table, arguments, cause):
    assert cause in run(*(table if a == "TABLE" else a for a in arguments.split()), code=2).stderr


def test_numpy_is_imported_only_for_data():
    code = "import sys, sepsolve.cli.sets, sepsolve.data.matrices; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def example(name, path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, str(path)])
    runpy.run_path(str(EXAMPLES / name))
    return capsys.readouterr().out


def test_foreign_investment(corpus, monkeypatch, capsys):
    out = example(
        "foreign_investment.py", corpus / "tetrad-cov/timberlake_williams.cov.txt", monkeypatch, capsys
    )
    tests, at_05, at_12, ranking = out.split("\n\n")
    assert [line[-4:] for line in tests.splitlines()] == [".869", ".800", ".104"]
    for text, adjacent, broken in ((at_05, "never", 3), (at_12, "always", 2)):
        assert f"fi adjacent en: {adjacent}" in text
        assert text.count(": 0 graphs fit") == text.count(f"best break {broken}; fi ~> po: sometimes") == 3
    assert ranking.splitlines()[3].endswith("never; po o-> en; po o-> cv; en <-> fi; cv <-> fi")


def test_lead_and_iq(corpus, monkeypatch, capsys):
    out = example("lead_and_iq.py", corpus / "tetrad-cov/lead.cov.txt", monkeypatch, capsys)
    assert "led -0.143, med 0.219, piq 0.274, mab 0.237, fab -0.204, nlb -0.159; R² 0.271" in out
    assert out.count("mab never, fab never, nlb never") == 4
    assert out.count("led never") == 2


def test_sachs_runs_into_a_report(corpus, tmp_path):
    path = corpus / "data/sachs.2005.continuous.txt"
    assert answer("report", "--data", path, "-o", tmp_path / "sachs.html")["count"] > 0
    page = (tmp_path / "sachs.html").read_text()
    assert all(name in page for name in ("raf", "pip2", "jnk"))
