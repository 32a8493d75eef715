"""Separation, witnesses and separators, against the moral-graph definition."""

from itertools import combinations, pairwise
from random import Random
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from hypothesis import given, strategies as st

import sepsolve
from sepsolve import Graph, InputError
from sepsolve.graphs import batch


@st.composite
def graphs(draw, kinds=tuple(oracle.SIGNS)):
    rng = Random(draw(st.integers()))
    latent, selected = "u" * (rng.random() < 0.3), "s" * (rng.random() < 0.3)
    variables = [*"abcdef"[: rng.randint(3, 6)], *latent, *selected]
    edges = oracle.random_edges(rng.choice(kinds), variables, rng, rng.randint(2, 10))
    return Graph(edges, variables, list(latent), list(selected))


def is_open(walk, given):
    """Each section between two arrowheads holds a given variable, and no other section does."""
    sections, entered = [[walk.steps[0][0]]], [False]
    left = []
    for _, sign, b in walk.steps:
        if sign == "--":
            sections[-1].append(b)
        else:
            left.append(sign.startswith("<"))
            entered.append(sign.endswith(">"))
            sections.append([b])
    colliders = [a and b for a, b in zip(entered, [*left, False], strict=True)]
    return colliders == [not given.isdisjoint(section) for section in sections]


@given(graphs())
def test_every_statement_with_its_witness(graph):
    model = oracle.model_of(graph)
    for x, y, z in oracle.triples(graph.observed):
        assert graph.separated(x, y, z) == ((x, y, z) in model)
        if walk := graph.connection(x, y, z):
            assert (walk.steps[0][0], walk.steps[-1][2]) == (x, y)
            assert all(first[2] == second[0] for first, second in pairwise(walk.steps))
            assert set(Graph(walk.steps).edges) <= set(graph.edges)
            assert is_open(walk, {*z, *graph.selected})


@given(graphs(("directed", "path-diagram")))
def test_sigma(graph):
    model = oracle.model_of(graph, "sigma")
    for x, y, z in oracle.triples(graph.observed):
        assert graph.separated(x, y, z, "sigma") == ((x, y, z) in model)
        if walk := graph.connection(x, y, z, "sigma"):
            assert set(Graph(walk.steps).edges) <= set(graph.edges)


@given(graphs(), st.randoms())
def test_sets(graph, rng):
    for _ in range(10):
        first, second, *rest = rng.sample(graph.observed, len(graph.observed))
        xs, ys, z, _ = parts = [first], [second], [], []
        for v in rest:
            rng.choice(parts).append(v)
        assert graph.separated(xs, ys, z) == oracle.separated(graph.edges, xs, ys, {*z, *graph.selected})


@given(graphs())
def test_separators(graph):
    model = oracle.model_of(graph)
    for x, y in combinations(graph.observed, 2):
        every = [set(z) for *pair, z in model if pair == [x, y]]
        minimal = [z for z in every if not any(other < z for other in every)]
        assert sorted(sepsolve.minimal_separators(graph, x, y)) == sorted(tuple(sorted(z)) for z in minimal)
        least = sepsolve.minimum_separator(graph, x, y)
        assert least is None if not every else set(least) in every and len(least) == min(map(len, every))


@given(graphs())
def test_implied(graph):
    model = oracle.model_of(graph)
    every, some = (
        [(*s.xs, *s.ys, s.given) for s in sepsolve.implied(graph, all=all_)] for all_ in (True, False)
    )
    assert sorted(every) == sorted(model)
    assert set(some) <= model and sorted(t[:2] for t in some) == sorted({t[:2] for t in model})


@given(graphs())
def test_implied_gives_the_nearest_minimal_separators(graph):
    nearest = ((x, y, sepsolve.minimal_separator(graph, x, y)) for x, y in combinations(graph.observed, 2))
    listed = [(*s.xs, *s.ys, s.given) for s in sepsolve.implied(graph)]
    assert listed == [found for found in nearest if found[2] is not None]


def test_implied_beyond_one_sweep():
    path = Graph(" -> ".join(f"v{i}" for i in range(14)))
    expected = sum(2**12 - 2 ** (12 - (j - i - 1)) for i, j in combinations(range(14), 2))
    assert len(set(map(str, sepsolve.implied(path, all=True)))) == expected


def test_minimal_is_not_minimum():
    graph = "s -> t; s -> m; m -> t; g -> m; g -> o"
    assert set(sepsolve.minimal_separators(graph, "t", "o")) == {("g",), ("s", "m")}
    assert sepsolve.minimum_separator(graph, "t", "o") == ("g",)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (("a", "b", "a"), "two places"),
        (("a", "B"), "did you mean 'b'"),
        (("a", "u"), "u is latent"),
        (("a", []), "needs a variable"),
        (("a", "b", (), "sigma"), "lines"),
    ],
)
def test_bad_statements(query, cause):
    with pytest.raises(InputError, match=cause):
        Graph("latent u; u -> a -- b").separated(*query)


@pytest.mark.parametrize("few", [0, 100], ids=["compiled search", "sweep"])
@given(graphs())
def test_batches(few, graph):
    model, triples = oracle.model_of(graph), list(oracle.triples(graph.observed))
    rows = np.array([[*map(graph.variables.index, (x, y, *z))] + [-1] * (4 - len(z)) for x, y, z in triples])
    with patch.object(batch, "FEW_VARIABLES", few):
        assert list(graph.separated_many(rows[:, 0], rows[:, 1], rows[:, 2:])) == [
            t in model for t in triples
        ]
        for bad in (([0], [0]), ([0], [1], [[0]]), ([0], [99]), ([0], [-1]), ([0.5], [1]), ([0, 1], [2])):
            with pytest.raises(InputError):
                graph.separated_many(*bad)


@given(graphs())
def test_a_graph_that_is_asked_often_gives_the_same_answers(graph):
    model = oracle.model_of(graph)
    with patch("sepsolve.graphs.graph.QUERIES_BEFORE_COMPILING", 0):
        for x, y, z in oracle.triples(graph.observed):
            assert graph.separated(x, y, z) == graph.separated([x], y, iter(z)) == ((x, y, z) in model)
        for bad in (("a", "a"), ("a", "b", ["b"]), ("a", "u"), ("a", "b", ["s"]), ("a", "b", "cd")):
            with pytest.raises(InputError):
                graph.separated(*bad)
