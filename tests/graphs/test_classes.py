import pickle
from random import Random

import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import Graph, InputError, in_class


@given(st.integers(), st.sampled_from(list(oracle.SIGNS)))
def test_membership_and_its_reason(seed, drawn):
    rng, variables = Random(seed), tuple("abcdef")
    edges = oracle.random_edges(drawn, variables, rng, rng.randint(2, 12))
    edges += [rng.choice(oracle.edges_between(drawn, *rng.sample(variables, 2)))]
    for name in oracle.SIGNS:
        verdict = in_class(Graph(edges, variables), name)
        assert bool(verdict) == oracle.in_class(name, variables, edges)
        assert verdict or (verdict.edges and set(verdict.edges) <= set(edges))


@pytest.mark.parametrize(
    ("name", "graph", "rule", "culprits"),
    [
        ("dag", "a -> b -> c -> a; c -> d", "no directed cycle", "a -> b -> c -> a"),
        ("dag", "a -> b -- c", "only -> edges", "b -- c"),
        ("chain", "a -> b -- c -> a -> d", "no cycle of arrows and lines", "a -> b -- c -> a"),
        ("reciprocal", "a -> b -- c -- a -> d", "inside a component of lines", "a -> b -- c -- a"),
        ("mag", "a -> b -> c <-> a; d -> a", "its ancestor", "a -> b -> c <-> a"),
        ("mag", "a <-> b <-> c <-> d; b -> d; c -> a", "no set separates", "a <-> b <-> c <-> d"),
        ("selection-mag", "a -> b -- c -> d", "no arrowhead", "a -> b -- c"),
        ("transitive-dag", "a -> b -> c", "every ancestor is a parent", "a -> b -> c"),
    ],
)
def test_broken_rules_are_named(name, graph, rule, culprits):
    verdict = in_class(graph, name)
    assert not verdict and rule in verdict.rule
    assert set(verdict.edges) == set(Graph(culprits).edges)


def test_graphs_are_values():
    graph = Graph("b <- a; c <-> b; variables c, b, a, d")
    same = Graph([("b", "<->", "c"), ("a", "->", "b")], variables="d")
    assert graph == same == pickle.loads(pickle.dumps(graph)) == Graph(str(graph))
    assert len({graph, same, Graph("a -> b <-> c"), Graph("latent d; a -> b <-> c")}) == 3
    with pytest.raises(AttributeError):
        graph.edges = ()


@pytest.mark.parametrize(
    "edges", [[("a", "->", "a")], [("a", "=>", "b")], [("a", "b")], [("a\nb", "->", "c")]]
)
def test_bad_edges(edges):
    with pytest.raises(InputError):
        Graph(edges)
