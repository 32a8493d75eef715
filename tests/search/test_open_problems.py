"""Many variables and few lines: a "no" must rule out every detour through the free variables."""

from random import Random

import claims
import oracle
import pytest

from sepsolve import Models
from sepsolve.search import glimpses

MANY = [f"v{i}" for i in range(16)]


@pytest.mark.parametrize(
    ("graph_class", "lines", "claim", "expected"),
    [
        ("dag", "v0 ~> v1", "v1 ~> v0", "never"),
        ("directed", "v0 ~> v1", "v1 ~> v0", "sometimes"),
        ("admg", "v0 ~> v1; v1 ~> v2", "v0 ~> v2", "always"),
        ("reciprocal", "v0 _||_ v1", "v0 ~> v1", "never"),
        ("dag", "v0 _||_ v1; v0 _||_ v2 | v1", "v0 _||_ v2", "always"),
        ("chain", "tiers v0 < v1, v2", "v1 ~> v0", "never"),
        ("directed", "v0 _||_ v1 | v2; v0 ~> v1", "v0 ~> v2", "always"),
    ],
)
def test_claims(graph_class, lines, claim, expected):
    assert Models(graph_class, variables=MANY).where(lines).ask(claim).answer == expected


def test_a_summary():
    summary = Models("dag", variables=MANY[:12]).where("v0 ~> v1; v2 _||_ v3").summary()
    assert len(summary.sometimes) == 12 * 11 - 3 and summary.ancestors.always == (("v0", "v1"),)
    assert len(summary.ancestors.sometimes) == 12 * 11 - 4


def test_a_clash_among_many_lines():
    padding = [f"not {a} -> {b}" for a in MANY[2:9] for b in MANY[9:]]
    conflict = Models("dag").where(*padding, "v0 ~> v1", "v1 ~> v0").decide()
    assert [str(line) for line in conflict.lines] == ["v0 ~> v1", "v1 ~> v0"]


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_windows_refute_only_what_brute_force_does(graph_class, monkeypatch):
    monkeypatch.setattr(glimpses, "WIDTHS", (3, 3, 4))
    rng, refuted = Random(graph_class), 0
    for _ in range(25):
        setting = claims.random_setting(graph_class, rng)
        text, graphs = claims.random_problem(setting, rng, most=300)
        models, (claim, holds) = Models().where(text), claims.formula(setting, rng, 1)
        if glimpses.Glimpses(models.problem).clash([models.claim(claim)], (), rng.randrange(3)) is not None:
            refuted += 1
            assert not any(map(holds, graphs)), (text, claim)
    assert refuted


def test_a_closed_problem_with_one_independence():
    summary = Models("dag", variables=MANY[:12]).where("v0 _||_ v1; only").summary()
    assert len(summary.always) == 20 and summary.ancestors["v2", "v0"] == "never"
