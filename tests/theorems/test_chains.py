"""Minimal complexes and the largest chain graph, against brute force."""

from itertools import combinations, pairwise, permutations
from random import Random

import oracle
import pytest

from sepsolve import Graph, InputError, Models
from sepsolve.theorems.chains import largest_chain_graph, minimal_complexes
from sepsolve.theorems.translation import equivalent_by_theorem


def complexes(graph):
    for size in range(3, len(graph.variables) + 1):
        for a, *inner, b in permutations(graph.variables, size):
            wanted = {(a, "->", inner[0]), (b, "->", inner[-1])}
            wanted |= {(min(pair), "--", max(pair)) for pair in pairwise(inner)}
            if a < b and wanted == {e for e in graph.edges if {e[0], e[2]} <= {a, *inner, b}}:
                yield a, *inner, b


def check(graph, graphs):
    largest = frozenset(largest_chain_graph(graph).edges)
    assert largest in graphs
    assert {e for e in largest if e[1] == "->"} == {
        e for e in frozenset.intersection(*graphs) if e[1] == "->"
    }
    assert sorted(minimal_complexes(graph)) == sorted(complexes(graph))


def test_every_chain_graph_on_four_variables():
    classes, firsts = oracle.by_model("chain", tuple("abcd")).values(), []
    for graphs in classes:
        members = [Graph(edges, list("abcd")) for edges in sorted(map(sorted, graphs))]
        for graph in members:
            check(graph, graphs)
        assert equivalent_by_theorem(members[0], members[-1])
        assert Models("chain", like=members[-1]).count() == len(graphs)
        firsts.append(members[0])
    same_size = [pair for pair in combinations(firsts, 2) if len(pair[0].edges) == len(pair[1].edges)]
    assert {equivalent_by_theorem(*pair) for pair in same_size} == {False}


@pytest.mark.parametrize(
    ("size", "seed"), [*((5, seed) for seed in range(10)), (6, 0), (6, 1), (6, 2), (7, 0)]
)
def test_larger_chain_graphs(force, size, seed):
    graph = force.random_graph("chain", size, Random(seed), 9)
    check(graph, graphs := force.equivalents("chain", graph))
    assert Models("chain", like=graph).count() == len(graphs)


@pytest.mark.parametrize("text", ["a -> b -- c -> a", "a <-> b", "latent a; a -- b"])
def test_other_graphs_are_refused(text):
    with pytest.raises(InputError, match="chain graph"):
        largest_chain_graph(Graph(text))
