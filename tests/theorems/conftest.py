"""Equivalence classes by brute force, and graphs whose classes are large."""

from functools import cache
from itertools import combinations, permutations, product

import oracle
import pytest

from sepsolve import Graph


class Force:
    @staticmethod
    @cache
    def equivalents(name, graph):
        """Every graph of a class of maximal graphs with the separations of `graph`, as sets of edges."""
        variables, model = tuple(sorted(graph.observed)), oracle.model_of(graph)
        apart = {triple[:2] for triple in model}
        pairs = [pair for pair in combinations(variables, 2) if pair not in apart]
        if name == "dag":
            tried = {
                frozenset((a, "->", b) for a, b in combinations(order, 2) if (min(a, b), max(a, b)) in pairs)
                for order in permutations(variables)
            }
        else:
            tried = map(frozenset, product(*(oracle.edges_between(name, *pair) for pair in pairs)))
        return {
            edges
            for edges in tried
            if all(oracle.separated(edges, [x], [y], z) for x, y, z in model)
            and oracle.in_class(name, variables, edges)
            and oracle.model(variables, edges) == model
        }

    @staticmethod
    def random_graph(name, size, rng, tries, **roles):
        variables = "abcdefghijklmn"[:size]
        return Graph(oracle.random_edges(name, variables, rng, tries), list(variables), **roles)

    @staticmethod
    def chordal_dag(size, rng, keep=0.75):
        """A connected DAG with no unshielded collider."""
        first, *others = rng.sample([f"v{i}" for i in range(size)], size)
        parents = {first: []}
        for v in others:
            last = rng.choice(list(parents))
            parents[v] = [a for a in parents[last] if rng.random() < keep] + [last]
        return Graph([(a, "->", b) for b in parents for a in parents[b]])

    @staticmethod
    def listed(graphs):
        found = [frozenset(graph.edges) for graph in graphs]
        assert len(set(found)) == len(found)
        return set(found)

    @staticmethod
    def check_summary(summary, variables, graphs):
        def verdict(holds):
            found = {bool(holds(edges)) for edges in graphs}
            return "sometimes" if len(found) > 1 else "always" if True in found else "never"

        for a, b in product(variables, repeat=2):
            assert summary.ancestors[a, b] == verdict(lambda edges: oracle.leads(edges, a, b)), (a, b)
        for a, b in permutations(variables, 2):
            for edge in oracle.edges_between("selection-mag", a, b):
                assert summary.edges[edge] == verdict(lambda edges: edge in edges)
            low, high = sorted((a, b))
            assert summary.adjacent[low, high] == verdict(lambda edges: oracle.adjacent(edges, a, b))
            assert summary.marks[a, ">", b] == verdict(
                lambda edges: edges & {(a, "->", b), (low, "<->", high)}
            )
            assert summary.marks[a, "-", b] == verdict(
                lambda edges: edges & {(b, "->", a), (low, "--", high)}
            )

    @staticmethod
    def shared_marks(graphs):
        """For each ordered pair that is adjacent, the mark at the first, or a circle if it varies."""
        marks = {}
        for a, kind, b in (edge for edges in graphs for edge in edges):
            marks.setdefault((a, b), set()).add(">" if kind == "<->" else "-")
            marks.setdefault((b, a), set()).add("-" if kind == "--" else ">")
        return {pair: some.pop() if len(some) == 1 else "o" for pair, some in marks.items()}

    @staticmethod
    def marks(pattern):
        return {end: mark for a, x, y, b in pattern.links for end, mark in (((a, b), x), ((b, a), y))}


@pytest.fixture(scope="session")
def force():
    return Force
