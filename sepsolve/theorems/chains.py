"""Chain graphs are equivalent if they share skeleton and minimal complexes (Frydenberg 1990).

Precondition: chain graphs with no latent or selected variables.
"""

from collections.abc import Iterator
from itertools import groupby

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.classes import CHAIN
from sepsolve.graphs.edges import ARROW, BACK, LINE, edge
from sepsolve.graphs.graph import Graph


def _check(graph: Graph) -> None:
    if not (membership := CHAIN.check(graph)):
        raise InputError(f"a chain graph is needed, and this graph is {membership}")
    if graph.latent or graph.selected:
        raise InputError("a chain graph with no latent or selected variables is needed")


def minimal_complexes(graph: Graph) -> Iterator[tuple[str, ...]]:
    """Each path `a -> u -- ... -- w <- b` with no other edge among its variables, once."""
    _check(graph)
    near = {v: {w for _, w, _ in steps} for v, steps in graph.steps.items()}
    paths: list[tuple[str, ...]] = [(a, b) for a, kind, b in reversed(graph.edges) if kind == ARROW]
    while paths:
        check_time()
        *before, last = path = paths.pop()
        for step, w, _ in graph.steps[last]:
            if step != ARROW and near[w].isdisjoint(before) and w != before[-1]:
                if step == LINE:
                    paths.append((*path, w))
                elif path[0] < w:
                    yield *path, w


def largest_chain_graph(graph: Graph) -> Graph:
    """The equivalent chain graph with the most lines. Its arrows are those that all equivalent ones have.

    A component merges into the last one above it if its parents there are joined to each other
    and are children of its other parents (Studený 2004). One pass from the top finds all mergers.
    """
    _check(graph)
    block = dict(graph.rank)
    near = {v: {w for _, w, _ in steps} for v, steps in graph.steps.items()}
    for _, some in groupby(sorted(graph.variables, key=graph.rank.__getitem__), graph.rank.__getitem__):
        check_time()
        members = list(some)
        if parents := {a for v in members for a in graph.neighbours(v, BACK)}:
            upper = max(block[a] for a in parents)
            if all(len(parents & near[a]) == len(parents) - 1 for a in parents if block[a] == upper):
                block |= dict.fromkeys(members, upper)
    return graph.variant(edge(a, LINE if block[a] == block[b] else ARROW, b) for a, _, b in graph.edges)
