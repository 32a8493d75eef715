"""The adjustment claim, against the criterion of Perković, Textor, Kalisch and Maathuis written on paths."""

from itertools import pairwise, permutations
from random import Random

import oracle
import pytest

from sepsolve import Graph, Models, adjusts


def paths(edges, path, signs, y):
    if path[-1] == y:
        yield path, signs
        return
    for a, sign, b in edges:
        for here, step, there in ((a, sign, b), (b, {"->": "<-"}.get(sign, sign), a)):
            if here == path[-1] and there not in path:
                yield from paths(edges, [*path, there], [*signs, step], y)


def visible(variables, edges, x, child):
    return any(
        signs[0].endswith(">")
        and set(signs[1:]) <= {"<->"}
        and all((v, "->", child) in edges for v in path[1:])
        for start in variables
        if start not in (x, child) and not oracle.adjacent(edges, start, child)
        for path, signs in paths(edges, [start], [], x)
    )


def valid(graph_class, variables, edges, x, y, given):
    def reaches(v, some):
        return any(v == z or oracle.leads(edges, v, z) for z in some)

    for path, signs in paths(edges, [x], [], y):
        if set(signs) == {"->"}:
            if any(reaches(v, given) for v in path[1:]):
                return False
            if graph_class == "mag" and not visible(variables, edges, x, path[1]):
                return False
        elif all(
            reaches(v, given) if before.endswith(">") and after.startswith("<") else v not in given
            for v, (before, after) in zip(path[1:], pairwise(signs), strict=False)
        ):
            return False
    return True


@pytest.mark.parametrize("graph_class", ["dag", "admg", "mag"])
def test_on_single_graphs(graph_class):
    rng, variables, verdicts = Random(graph_class), tuple("abcdef"), set()
    for _ in range(40):
        edges = oracle.random_edges(graph_class, variables, rng, rng.randint(5, 14))
        models = Models(graph_class, variables=variables)
        for x, y in permutations(variables, 2):
            given = [v for v in variables if v not in (x, y) and rng.random() < 0.4]
            verdicts.add(expected := valid(graph_class, variables, edges, x, y, given))
            assert models.claim(adjusts(x, y, given)).holds(Graph(edges, variables)) == expected
    assert verdicts == {True, False}


@pytest.mark.parametrize("graph_class", ["dag", "admg", "mag"])
def test_on_sets(graph_class):
    variables = tuple("wxyz")
    graphs = list(oracle.graphs_on(graph_class, variables, ["wx", "xy", "xz", "yz"]))
    expected = {edges for edges in graphs if valid(graph_class, variables, edges, "x", "y", ["z"])}
    problem = "not w adjacent y; not w adjacent z; adjust x ~> y | z"
    assert {frozenset(graph.edges) for graph in Models(graph_class).where(problem)} == expected
    assert Models(graph_class, plain=True).where(problem).count() == len(expected)
