"""Equivalence and the sets of equivalent graphs, against brute force."""

from itertools import combinations
from math import prod
from random import Random

import oracle
import pytest

from sepsolve import Graph, Models, equivalent, implied

FOUR = tuple("abcd")


def listed(models):
    found = [frozenset(graph.edges) for graph in models]
    assert len(found) == len(set(found)) == models.count()
    return set(found)


def with_model(graph_class, variables, model, separation="d"):
    pairs = [pair for pair in combinations(variables, 2) if all(t[:2] != pair for t in model)]
    graphs = oracle.graphs_on(graph_class, variables, pairs)
    return {edges for edges in graphs if oracle.model(variables, edges, separation=separation) == model}


def as_statements(variables, model):
    lines = [f"{x} _||_ {y} | {' '.join(given)}" for x, y, given in sorted(model)]
    return "\n".join([f"variables {' '.join(variables)}", *lines, "only"])


def random_source(variables, rng, kinds, hidden=True):
    latent, selected = (("u",) * (hidden and rng.random() < 0.4), ("s",) * (hidden and rng.random() < 0.2))
    every = (*variables, *latent, *selected)
    edges = oracle.random_edges(rng.choice(kinds), every, rng, rng.randint(len(every) - 2, len(every) + 2))
    return Graph(edges, every, latent, selected)


@pytest.mark.slow
@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_every_model_on_four_variables(graph_class):
    own = oracle.by_model(graph_class, FOUR)
    sources = oracle.by_model("path-diagram", FOUR) | oracle.by_model("reciprocal", FOUR) | own
    for model, graphs in sources.items():
        expected = own.get(model, set())
        assert listed(Models(graph_class, like=Graph(min(map(sorted, graphs)), FOUR))) == expected
        assert listed(Models(graph_class).where(as_statements(FOUR, model))) == expected


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_sampled_models(graph_class, size):
    rng, variables, done = Random(f"{graph_class} {size}"), tuple("abcdef"[:size]), 0
    states = sum(1 for _ in oracle.graphs_on(graph_class, "ab", ["ab"]))
    while done < 10 - size:
        separation = "sigma" if graph_class in ("directed", "path-diagram") and done % 2 else "d"
        kinds = [graph_class] * 8 + (["path-diagram"] if separation == "sigma" else list(oracle.SIGNS))
        source = random_source(variables, rng, kinds)
        model = oracle.model_of(source, separation)
        inseparable = size * (size - 1) // 2 - len({t[:2] for t in model})
        if states**inseparable > (5000 if size < 5 else 600):
            continue
        done += 1
        expected = with_model(graph_class, variables, model, separation)
        assert listed(Models(graph_class, like=source, separation=separation)) == expected, source
        assert (
            listed(Models(graph_class, separation=separation).where(as_statements(variables, model)))
            == expected
        )
        if len(expected) < 50:
            assert listed(Models(graph_class, like=source, separation=separation, plain=True)) == expected


def check_verdict(first, second, separation, plain):
    models = [oracle.model_of(graph, separation) for graph in (first, second)]
    result = equivalent(first, second, separation, plain=plain)
    assert bool(result) == (models[0] == models[1]), (first, second)
    if not result:
        x, y, given, side = result.witness
        triple = min(x, y), max(x, y), tuple(sorted(given))
        assert triple in models[side - 1] and triple not in models[2 - side]
    return bool(result)


def near_pairs(rng, size, separation):
    """Graphs a few edges apart: if these differ at all, they differ in few statements."""
    kinds = ["directed", "path-diagram"] if separation == "sigma" else list(oracle.SIGNS)
    first = random_source(tuple("abcdefg"[:size]), rng, kinds)
    for _ in range(6):
        edges = set(first.edges)
        for a, _, b in rng.sample(first.edges, min(len(edges), rng.randint(1, 2))):
            other = rng.choice([b, b, *(v for v in first.variables if v != a)])
            edges -= {e for e in edges if {a, b} == {e[0], e[2]} and rng.random() < 0.6}
            edges.add(rng.choice(oracle.edges_between(rng.choice(kinds), a, other)))
        mixed = {"--", "<->"} <= {e[1] for e in edges}
        if oracle.in_class("selection-mag" if mixed else "reciprocal", first.variables, edges) or all(
            sign != "--" for _, sign, _ in edges
        ):
            yield first, Graph(sorted(edges), first.variables, first.latent, first.selected)


@pytest.mark.parametrize("separation", ["d", "sigma"])
@pytest.mark.parametrize("rounds", [40, pytest.param(2500, marks=pytest.mark.slow)])
def test_equivalence_of_near_graphs(separation, rounds):
    rng = Random(separation)
    pairs = (pair for _ in range(rounds) for pair in near_pairs(rng, rng.randint(4, 6), separation))
    verdicts = [check_verdict(*pair, separation, plain=rng.random() < 0.1) for pair in pairs]
    assert 0.1 < sum(verdicts) / len(verdicts) < 0.9


def test_independent_parts_multiply():
    parts = ["1 -> 2 -> 3 -> 4", "5 -> 6 -> 7 -> 8 -> 5", "a -> b; c -> d; b -> d; d -> b"]
    counts = [Models("reciprocal", like=part).count() for part in parts]
    assert Models("reciprocal", like=";".join(parts)).count() == prod(counts) == 32 * 81 * 2


def test_a_long_model_needs_no_list_of_statements():
    path = " -> ".join(f"v{i}" for i in range(60))
    assert Models("directed", like=path).count() == 2 * 60 - 1
    halves = [", ".join(f"v{i}" for i in range(start, start + 15)) for start in (0, 15)]
    graph = Models("chain").where(f"{halves[0]} _||_ {halves[1]}; only").find()
    assert len(graph.edges) == 2 * 105


def test_graphs_of_no_class():
    """Lines, arcs and cycles together. An arc is a hidden common cause there too."""
    rng, variables = Random("no class"), tuple("abcde")
    for _ in range(60):
        edges = oracle.random_edges("reciprocal", variables, rng, rng.randint(3, 6))
        pairs = [sorted(rng.sample(variables, 2)) for _ in range(2)]
        graph = Graph([*edges, *((a, "<->", b) for a, b in pairs)], variables)
        hidden = [(a + b, "->", v) for a, b in pairs for v in (a, b)]
        spelled_out = Graph([*edges, *hidden], variables, latent=[a + b for a, b in pairs])
        model = oracle.model_of(graph)
        assert {t for t in oracle.triples(variables) if graph.connection(*t) is None} == model
        assert {(*s.xs, *s.ys) for s in implied(graph)} == {t[:2] for t in model}
        assert check_verdict(graph, spelled_out, "d", plain=False)
        check_verdict(graph, Graph(graph.edges[:-1], variables), "d", plain=False)
        for name in ("selection-mag", "path-diagram"):
            found = Models(name, like=graph).decide()
            assert (
                oracle.model_of(found) == model
                if found
                else all(line.formula.holds(graph) for line in found.lines)
            )


@pytest.mark.parametrize("graph_class", ["dag", "mag", "directed", "admg", "path-diagram"])
def test_a_source_with_no_separation(graph_class):
    variables = tuple("abc" if graph_class in ("admg", "path-diagram") else "abcd")
    source = Graph([(a, "->", b) for a in variables for b in variables if a < b])
    assert Models(graph_class, like=source).count() == len(
        oracle.by_model(graph_class, variables)[frozenset()]
    )
