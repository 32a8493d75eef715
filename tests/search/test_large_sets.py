"""Sets that are split, sampled or too large to list."""

from collections import Counter
from itertools import islice
from random import Random

import claims
import oracle
import pytest

from sepsolve import Graph, LimitReached, Models, equivalent, in_class
from sepsolve.search import representatives, route


@pytest.fixture
def cramped(monkeypatch):
    """Diagrams so small that every set is split into many."""
    monkeypatch.setattr(route, "NODES_TO_COUNT", 256)
    monkeypatch.setattr(route, "NODES_TO_LIST", 256)


def test_split_sets_lose_and_repeat_nothing(cramped):
    models = Models("chain", variables=list("abcd"))
    assert models.count() == 1688
    assert Counter(frozenset(graph.edges) for graph in models) == Counter(
        oracle.graphs("chain", tuple("abcd"))
    )
    assert len(list(Models("dag", variables=list("abcd")).classes())) == 185


def is_uniform(models, draws_each=40):
    graphs = list(models)
    seen = Counter(models.sample(draws_each * len(graphs), seed=1))
    assert set(seen) == set(graphs)
    chi_square, freedom = sum((n - draws_each) ** 2 / draws_each for n in seen.values()), len(graphs) - 1
    return chi_square < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("plain", [False, True])
def test_samples_are_uniform_and_seeded(plain):
    models = Models("reciprocal", like="1 -> 2 -> 3 -> 4", plain=plain)
    assert is_uniform(models)
    assert models.sample(9, seed=2) == models.sample(9, seed=2) != models.sample(9, seed=3)


def test_samples_of_split_sets_are_uniform(cramped):
    assert is_uniform(Models("dag", variables=list("abcd")), 20)


@pytest.mark.parametrize("graph_class", ["dag", "admg", "reciprocal", "path-diagram"])
def test_classes_peeled_one_at_a_time(graph_class, monkeypatch):
    monkeypatch.setattr(representatives, "FEW_VARIABLES", 0)
    setting = claims.Setting(graph_class, tuple("abcd"))
    text, graphs = claims.random_problem(setting, Random(1), most=700)
    found = [claims.model(setting, frozenset(graph.edges)) for graph in Models().where(text).classes()]
    assert Counter(found) == Counter({claims.model(setting, edges) for edges in graphs})


def test_a_vast_set_streams():
    graphs = list(islice(Models("dag", variables=range(12)), 2000))
    assert len(set(graphs)) == 2000 and all(in_class(graph, "dag") for graph in graphs[::50])


def test_a_limit_raises_and_leaves_the_set_usable():
    models = Models("dag", variables=range(14))
    with pytest.raises(LimitReached) as raised:
        models.count(timeout=0.3)
    assert "at_least" in raised.value.established
    with pytest.raises(LimitReached):
        sum(1 for _ in Models("dag", variables=range(14), timeout=0.3))
    assert models.find() in models


def test_membership():
    models = Models("directed", like="a -> b -> c").where("not b -> a")
    assert Graph("a -> b -> c") in models
    for other in ("a <- b -> c", "a -> b <- c", "a -- b -- c", "a -> b -> c; variables a b c d", "a -> b"):
        assert Graph(other) not in models
    assert equivalent("a -- b -- c", "a -> b -> c")
