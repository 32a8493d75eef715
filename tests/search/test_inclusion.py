"""Conditions on edges and colliders say just what the separations say."""

from itertools import combinations, product
from random import Random

import oracle
import pytest

from sepsolve import Graph, Models
from sepsolve.encode.inclusion import inclusion, mutual_inclusion
from sepsolve.graphs.moral import Moral
from sepsolve.graphs.world import TRUTH
from sepsolve.search import compiler

WITHOUT_ARCS = ["undirected", "dag", "transitive-dag", "chain", "directed", "reciprocal"]


def world_of(variables, edges):
    return Moral(TRUTH, Graph([], variables), dict.fromkeys(edges, True))


def edited(graph_class, variables, edges, rng):
    """With other edges, or none, on one pair, and mostly on a pair that had some."""
    while True:
        pair = rng.choice(edges)[::2] if edges and rng.random() < 0.7 else rng.sample(variables, 2)
        new = [e for e in oracle.edges_between(graph_class, *pair) if rng.random() < 0.4]
        changed = sorted([*(e for e in edges if {e[0], e[2]} != set(pair)), *new])
        if changed != edges and oracle.in_class(graph_class, variables, changed):
            return changed


def separable(model):
    return {triple[:2] for triple in model}


def compare(variables, here, model, there, other):
    """Inclusion may be missed, but only where the graphs differ in what is inseparable."""
    world, source = world_of(variables, here), Graph(there, variables)
    included, equivalent = all(inclusion(world, source)), all(mutual_inclusion(world, source))
    if included or separable(model) == separable(other):
        assert included == (other <= model), (here, there)
    assert equivalent == (model == other), (here, there)
    return included, equivalent


def check_neighbours(graph_class, seed):
    """Along a walk of edits that stays near the first graph's model. Returns the verdicts that were met."""
    rng, met = Random(f"{graph_class} {seed}"), set()
    variables = tuple("abcdef"[: rng.randint(5, 6)])
    first = latest = oracle.random_edges(graph_class, variables, rng, rng.randint(4, 11))
    model = oracle.model(variables, first)
    for _ in range(12):
        second = edited(graph_class, variables, latest, rng)
        other = oracle.model(variables, second)
        met |= {
            compare(variables, first, model, second, other),
            compare(variables, second, other, first, model),
        }
        if separable(model) == separable(other) or rng.random() < 0.1:
            latest = second
    return met


@pytest.mark.parametrize("graph_class", ["dag", "chain", "directed", "reciprocal"])
def test_inclusion_of_close_graphs(graph_class):
    assert len(set().union(*(check_neighbours(graph_class, seed) for seed in range(8)))) == 3


def test_a_collider_may_open_only_further_along_its_component():
    variables = tuple("abcd")
    here, there = (Graph(f"a -> c; a -> d; b -> d; {rest}").edges for rest in ("c -- d", "c -> b; c -> d"))
    verdicts = compare(variables, here, oracle.model(variables, here), there, oracle.model(variables, there))
    assert verdicts == (False, False)


@pytest.mark.slow
def test_inclusion_of_every_model_on_four_variables():
    """A few graphs of each model, against a few of each other."""
    rng, variables = Random(0), tuple("abcd")
    groups = {m: sorted(map(sorted, some)) for m, some in oracle.by_model("reciprocal", variables).items()}
    for (model, here), (other, there) in product(groups.items(), repeat=2):
        for _ in range(20 if model == other else 1):
            compare(variables, rng.choice(here), model, rng.choice(there), other)


def check_inseparable(graph_class, seed):
    """Returns how often the given set made the difference."""
    rng, telling = Random(f"{graph_class} {seed}"), 0
    variables = tuple("abcdef"[: rng.randint(5, 6)])
    edges = oracle.random_edges(graph_class, variables, rng, rng.randint(4, 10))
    world, model = world_of(variables, edges), oracle.model(variables, edges)
    for x, y, given in oracle.triples(variables):
        apart = any(t[:2] == (x, y) and set(given) <= set(t[2]) for t in model)
        assert world.inseparable(x, y, given) == world.inseparable(y, x, given) != apart, (edges, given)
        telling += world.inseparable(x, y, given) != world.inseparable(x, y)
    return telling


@pytest.mark.parametrize("graph_class", WITHOUT_ARCS)
def test_inseparable_is_adjacent_in_the_moral_graph(graph_class):
    assert sum(check_inseparable(graph_class, seed) for seed in range(8)) or graph_class == "undirected"


def check_count(graph_class, seed):
    rng = Random(f"count {graph_class} {seed}")
    variables = tuple("abcdef"[: rng.randint(5, 6)])
    source = Graph(oracle.random_edges(graph_class, variables, rng, rng.randint(4, 7)), variables)
    model = oracle.model_of(source)
    pairs = [pair for pair in combinations(variables, 2) if all(t[:2] != pair for t in model)]
    models = Models(graph_class, like=source).where("max edges 99")  # a line keeps theorems away
    if len(pairs) <= 3:
        graphs = oracle.graphs_on(graph_class, variables, pairs)
        assert models.count() == sum(oracle.model(variables, edges) == model for edges in graphs), source
    elif len(pairs) <= 5:
        assert models.count() == Models(graph_class, like=source, plain=True).count(), source


@pytest.mark.parametrize("graph_class", ["chain", "directed", "reciprocal"])
def test_diagrams_count_the_equivalent_graphs(graph_class, monkeypatch):
    calls = []
    monkeypatch.setattr(compiler, "mutual_inclusion", lambda *a: calls.append(a) or mutual_inclusion(*a))
    for seed in range(4):
        check_count(graph_class, seed)
    assert calls
