"""The walk-throughs must print what the papers say, or what brute force found where the papers err."""

import runpy
import sys
from fractions import Fraction

from running import ROOT

from sepsolve import sem


def printed(name, capsys, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    runpy.run_path(str(ROOT / "examples" / name))
    return capsys.readouterr().out


def missing(expected, text):
    """The first expected line that does not come, in its turn."""
    lines = map(str.strip, text.splitlines())
    return next((line for line in map(str.strip, expected.strip().splitlines()) if line not in lines), None)


def test_koster(capsys, monkeypatch):
    expected = """
        (a) in class reciprocal
        anterior sets: {} {1, 2, 3, 4}
        moral graph: 1 -- 2; 1 -- 4; 2 -- 3; 3 -- 4
        (b) in class reciprocal
        anterior sets: {} {1, 2, 3, 4}
        moral graph: 1 -- 2; 1 -- 4; 2 -- 3; 3 -- 4
        (c) in class reciprocal
        anterior sets: {} {1, 2, 4} {1, 2, 3, 4}
        cycle components: {1, 2, 4} {3}
        moral graph: 1 -- 2; 1 -- 4; 2 -- 3; 2 -- 4; 3 -- 4
        (d) in class reciprocal
        anterior sets: {} {2} {2, 3} {1, 2, 3, 4}
        cycle components: {2} {3} {1, 4}
        moral graph: 1 -- 2; 1 -- 3; 1 -- 4; 2 -- 3; 2 -- 4; 3 -- 4
        (a) and (b): equivalent
        # SE-6 fails: X1 and X3 are uncorrelated, but lie in one block
        X1 _||_ X3: True
        X1 _||_ X3 | X2: False
        anterior sets of the transformed graph: 14
        separations: X1 _||_ X2; X1 _||_ X2 | Y1, Y2
        Var(Y1): 25/9
        Cov(X1, X2 | {Y1}): -2/25
        with correlated errors: X1 _||_ X2
        equivalent chain graphs: 0
        equivalent reciprocal graphs: 2
        with correlated causes: none
        no: the second model has dimension at least 10, the first at most 9
    """
    text = printed("koster.py", capsys, monkeypatch)
    assert missing(expected, text) is None
    for start in ("(e) not in class reciprocal", "G1 and G2: different: 1 _||_ 3", "G2 and G3: equivalent"):
        assert "\n" + start in text


def test_spirtes(capsys, monkeypatch):
    expected = """
        r = 0.3: errors yes, latents yes
        r = 0.49: errors yes, latents yes
        r = 0.5: errors yes, latents no
        r = 0.99: errors yes, latents no
        covariance equivalent: no
        same covariance: True
        Figure 4: on X no, on X and Z yes
        Figure 5: on X yes, on X and Z no
        Figure 6: on X yes, on X and Z no
        Figure 7: no: no regression is consistent for X -> Y
        instrument: W
        Cov(Y, Z): 110
        no: regressing Y1 on X1 is not consistent for X1 -> Y1
        path coefficient 1/2, regression 2/3
        18 separations, 18 partial correlations that vanish; the paper lists 16
        B and E: B _||_ E; B _||_ E | A; B _||_ E | C, D; B _||_ E | A, C, D
    """
    assert missing(expected, printed("spirtes.py", capsys, monkeypatch)) is None


def test_spirtes_on_the_papers_data(capsys, monkeypatch, corpus):
    expected = """
        po _||_ fi | en: p = 0.869
        en _||_ cv | po: p = 0.800
        fi _||_ en | cv: p = 0.104
        led -0.143, med 0.219, piq 0.274, mab 0.237, fab -0.204, nlb -0.159
        R squared 0.271; the paper prints .247 for piq
    """
    files = (corpus / "tetrad-cov" / f"{name}.cov.txt" for name in ("timberlake_williams", "lead"))
    assert missing(expected, printed("spirtes.py", capsys, monkeypatch, *files)) is None


def test_the_bias_in_figure_6_is_as_printed():
    beta, rho, tau = Fraction(1, 3), Fraction(1, 2), Fraction(1, 5)
    model = sem.LinearModel("X -> Y; X <-> Z <-> Y", {"X -> Y": beta, "X <-> Z": rho, "Z <-> Y": tau})
    assert model.covariance().regression("Y", ["X", "Z"])["X"] == beta - rho * tau / (1 - rho**2)


def test_the_concentration_matrix_of_kosters_example_3():
    inverse = (
        sem.LinearModel("3 -> 1 -> 2 -> 1; 4 -> 2", fill="1/2").covariance(["1", "2", "3", "4"]).inverse()
    )
    quarters = [[5, -4, -2, 1], [-4, 5, 1, -2], [-2, 1, 5, 0], [1, -2, 0, 5]]
    assert inverse.rows() == [[Fraction(entry, 4) for entry in row] for row in quarters]
