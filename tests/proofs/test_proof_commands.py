import json

import pytest
from click.testing import CliRunner

from sepsolve.cli import sepsolve

KOSTER = "3 -> 1; 4 -> 2; 1 -> 2; 2 -> 1"
SWAPPED = "3 -> 2; 4 -> 1; 1 -> 2; 2 -> 1"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(sepsolve, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["find", "--class", "chain", "--like", KOSTER], 1),
        (["ask", "a -> b", "--where", "a -> b; a _||_ b"], 1),
        (["ask", "3 ~> 1", "--like", KOSTER], 0),
        (["ask", "3 -> 4", "--like", KOSTER], 0),
        (["equivalent", KOSTER, SWAPPED], 0),
    ],
)
def test_certify_then_verify(run, tmp_path, arguments, code):
    assert run(*arguments, "--certificate", "c.json").exit_code == code
    result = run("verify", "c.json", "--json", "--cnf", "f.cnf", "--drat", "p.drat")
    assert (result.exit_code, json.loads(result.stdout)["answer"]) == (0, "valid")
    assert "\np cnf " in (tmp_path / "f.cnf").read_text()
    data = json.loads((tmp_path / "c.json").read_text())
    data["proof"]["drat"].pop()
    (tmp_path / "c.json").write_text(json.dumps(data))
    result = run("verify", "c.json", "--json", "--cnf", "other.cnf")
    assert (result.exit_code, json.loads(result.stdout)["answer"]) == (1, "invalid")
    assert not (tmp_path / "other.cnf").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["find", "--like", KOSTER],
        ["ask", "3 -> 1", "--like", KOSTER],
        ["equivalent", KOSTER, "1 -> 2; 3 -> 4"],
    ],
)
def test_an_answer_with_its_own_evidence_writes_no_certificate(run, tmp_path, arguments):
    assert "not written" in run(*arguments, "--certificate", "c.json").stderr
    assert not (tmp_path / "c.json").exists()


def test_find_explains_and_repairs(run):
    data = json.loads(run("find", "--where", "a -> b; a _||_ b", "--explain", "--repairs", "--json").stdout)
    assert data["conflict"] == ["class dag", "variables a, b", "a -> b", "a _||_ b"]
    assert "By L1 and L2, this is impossible." in data["argument"]
    assert sorted(repair["remove"] for repair in data["repairs"]) == [["a -> b"], ["a _||_ b"]]
    assert run("find", "a -> b; a _||_ b", "--explain-as", "latex").stdout.startswith(r"\documentclass")


def test_the_fit_may_differ_only_beyond_dags_and_chain_graphs(run):
    for graph in (KOSTER, "a <-> b", "latent u; a <- u -> b"):
        for arguments in (["equivalent", graph, graph], ["find", "--like", graph], ["classify", graph]):
            assert "fit may still differ" in run(*arguments).stdout
    assert "fit may" not in run("equivalent", "a -> b", "a -- b").stdout
    assert "fit may" not in run("find", "--like", "a -> b").stdout


def test_covariance_equivalence(run):
    assert run("equivalent", "--covariance", "a -> b", "a <- b").exit_code == 0
    assert run("equivalent", "--covariance", "a -> b <- c", "a -> b -> c").exit_code == 1


def test_classify_and_census_as_json(run):
    classes = json.loads(run("classify", KOSTER, "--json").stdout)
    assert (classes["chain"]["answer"], classes["directed"]["answer"]) == ("impossible", "found")
    data = json.loads(run("census", "4", "--class", "reciprocal", "--not-in", "chain", "--json").stdout)
    assert (data["graphs"], data["models"], data["labelled"], len(data["inexpressible"])) == (
        12070,
        206,
        6,
        1,
    )
