"""The shortcuts that decide whether there is any graph agree with the general route."""

import random

import claims
import oracle
import pytest

from sepsolve import Models
from sepsolve.search import narrow
from sepsolve.search.route import Route


def few_lines(setting, rng):
    """Lines that leave a variable unnamed, or marginal statements alone."""
    if rng.random() < 0.3:
        pairs = (rng.sample(setting.observed, 2) for _ in range(rng.randint(3, 9)))
        return [f"{rng.choice(['', 'not ', 'not '])}{a} _||_ {b}" for a, b in pairs]
    named = claims.Setting(setting.graph_class, setting.observed[:-1], setting.latent, setting.separation)
    return [claims.formula(named, rng, depth=1)[0] for _ in range(rng.randint(3, 8))]


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_windows_and_sources_decide_as_the_general_route_does(graph_class, monkeypatch):
    monkeypatch.setattr(narrow, "LEAST_VARIABLES", 0)
    rng, outcomes = random.Random(graph_class), set()
    for _ in range(20):
        drawn = claims.random_setting(graph_class, rng)
        setting = claims.Setting(graph_class, tuple("abcde"), drawn.latent, drawn.separation)
        text = "\n".join([setting.header(), *few_lines(setting, rng)])
        problem = Models().where(text).problem
        graph = narrow.NarrowRoute(problem).member
        assert (graph is None) == (Route(problem).member is None), text
        if graph:
            assert oracle.in_class(graph_class, setting.variables, graph.edges), text
            assert all(line.formula.holds(graph, setting.separation) for line in problem.lines), text
        outcomes.add(graph is None)
    assert outcomes == {True, False}
