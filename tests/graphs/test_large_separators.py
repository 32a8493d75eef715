"""Separators in graphs too large for brute force."""

from itertools import islice
from random import Random

import networkx as nx
import pytest

import sepsolve
from sepsolve import Graph


@pytest.mark.parametrize("seed", range(30))
def test_a_minimum_separator_is_a_least_vertex_cut(seed):
    rng = Random(seed)
    lines = nx.gnm_random_graph(40, rng.randint(50, 160), seed)
    graph = Graph([(a, "--", b) for a, b in lines.edges], variables=lines)
    for x, y in rng.sample(sorted(nx.non_edges(lines)), 5):
        cut = sepsolve.minimum_separator(graph, x, y)
        assert graph.separated(x, y, cut) and len(cut) == nx.node_connectivity(lines, x, y)


def test_a_shortest_path_is_taken_back():
    graph = "x -- a -- b -- y; x -- c -- d -- b; a -- e -- f -- y"
    assert sepsolve.minimum_separator(graph, "x", "y") == ("b", "f")


def test_thousands_of_paths():
    graph = Graph([e for i in range(5000) for e in (("x", "->", i), (i, "->", "y"))])
    assert len(sepsolve.minimum_separator(graph, "x", "y")) == 5000
    assert [len(cut) for cut in islice(sepsolve.minimal_separators(graph, "x", "y"), 1)] == [5000]
