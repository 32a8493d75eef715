import json

import pytest
from click.testing import CliRunner
from running import ROOT, run

from sepsolve.cli import sepsolve

LOOP = "X1 -> Y1 -> Y2 -> Y1; X2 -> Y2"
PAIRS = "latent U, V, W; X <- U -> Y <- V -> Z <- W -> X"
HALVES = ROOT / "examples" / "halves.cov"


def call(*arguments, stdin=None):
    return CliRunner().invoke(sepsolve, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "code", "expected"),
    [
        (["regress", "X -> Y <- Z -> X", "X -> Y"], 0, {"answer": "yes", "regressors": ["X", "Z"]}),
        (
            ["regress", "X -> Y <- Z -> X", "X -> Y", "--on", "X"],
            1,
            {"answer": "no", "regressors": ["X", "Z"]},
        ),
        (["regress", "X -> Y <- Z -> X", "Y <- X", "--on", "Z"], 0, {"on": ["X", "Z"], "zero": False}),
        (["regress", "X -> Z -> Y", "X -> Y", "--on", "X Z"], 0, {"zero": True, "has_arrow": False}),
        (["regress", LOOP, "Y1 -> Y2"], 1, {"instrument": {"variable": "X1", "given": []}}),
        (["regress", LOOP, "Y1 -> Y2", "--list", "instruments"], 0, {"variable": "X1"}),
        (["realise", "X -> Y -> Z; X -> Z", HALVES], 0, {"answer": "yes", "exact": True}),
        (["realise", PAIRS, HALVES], 1, {"answer": "no", "by": "z3"}),
        (["realise", PAIRS, HALVES, "--timeout", "0"], 3, {"answer": "unknown"}),
        (["ask", "regress X -> Y on X", "--like", "X -> Y <- Z"], 0, {"answer": "always"}),
        (["linear", "covariance", "X -> Y = 1/2"], 0, {"rows": [["1", "1/2"], ["1/2", "5/4"]]}),
        (["linear", "partial", LOOP, "X1 _||_ X2 | Y1", "--fill", ".5"], 0, {"partial_covariance": "-2/25"}),
        (["linear", "treks", "X -> Y = -3; X = 2", "X", "Y"], 0, {"source": "X", "value": "-6"}),
        (["linear", "witness", LOOP, "X1 _||_ X2"], 1, {"answer": "none"}),
        (["linear", "witness", LOOP, "X1 _||_ X2 | Y1"], 0, {"answer": "found", "given": ["Y1"]}),
        (["linear", "witness", "a -> b -> c", "--against", "a -> b -> c <- a"], 0, {"realised_by": 2}),
        (["linear", "latents", "a <-> b"], 0, {"latent": ["T1"]}),
        (["linear", "latents", "a <-> b", "--keep", "a _||_ b"], 0, {"latent": ["T1", "T2"]}),
        (["linear", "system", ROOT / "examples" / "feedback.json"], 0, {"se5": False, "se6": True}),
        (["structure", LOOP, "--show", "moral", "--within", "X1, X2"], 0, {"edges": []}),
        (["structure", LOOP, "--show", "statements"], 0, {"given": []}),
        (
            ["structure", "--set", "a", "--set", "a b", "--show", "chain-graph"],
            0,
            {"edges": [["a", "->", "b"]]},
        ),
    ],
)
def test_answers(arguments, code, expected):
    done = call(*arguments, "--json")
    assert done.exit_code == code
    assert json.loads(done.stdout).items() >= expected.items()
    assert call(*arguments).exit_code == code


def test_one_commands_model_is_anothers_input():
    model = "X <-> Y <-> Z <-> X"
    built = call("linear", "latents", model, "--fill", ".99", "--keep", "X _||_ Y").stdout
    assert "99/100" in (matrix := call("linear", "covariance", model, "--fill", ".99").stdout)
    assert call("linear", "covariance", "-", stdin=built).stdout == matrix


def test_simulated_names_stay_text():
    rows = call("linear", "simulate", '"=1+1" -> "b,c" = 1', "-n", "2").stdout.splitlines()
    assert (rows[0], len(rows)) == ('\'=1+1,"b,c"', 3)


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["realise", "a -> b", "-"], "a b\n1 .5\n.4 1", "not symmetric"),
        (["realise", "a -> b", "-"], "a b\n1\n2 1", "not positive definite"),
        (["linear", "covariance", "a -> b -> a", "--fill", "1"], "", "I - B is singular"),
        (["linear", "covariance", "-"], "a -> b = 1\nb = x", "standard input, line 2: 'x' is no number"),
        (["linear", "system", "-"], '{"Phy": [[1]]}', "did you mean 'Phi'"),
        (["linear", "system", "-"], '{"B": [[null]]}', "B must be a list of rows"),
        (["linear", "system", "-"], "{\n[", "line 2: this is not JSON"),
        (["regress", "a -> b", "a -> c"], "", "unknown variable 'c'"),
        (["regress", "a -> b", "a _||_ b"], "", "expected one arrow"),
        (["regress", "a -> b", "a -> b", "--on", "a -> b"], "", "expected names"),
        (["regress", "latent a; a -> b", "a -> b"], "", "a is latent"),
        (["structure"], "", "give either a GRAPH"),
    ],
)
def test_bad_input(arguments, stdin, cause):
    done = call(*arguments, stdin=stdin)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_output_does_not_depend_on_the_hash_seed():
    arguments = "structure", "a -> b -> c -> d -> b; e -> c; f -> d; a -- e", "--show", "factorisation"
    assert run(*arguments, PYTHONHASHSEED="1").stdout == run(*arguments, PYTHONHASHSEED="2").stdout != ""
