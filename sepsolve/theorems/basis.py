"""A few statements that imply all the separations of a graph. encodings/equivalence.md has the proof.

An anchor is a variable x and an anterior set. It stands for the statement that x is separated from the rest
of the set by its blanket there. Two graphs are equivalent if they agree at the anchors of both, provided that
each is acyclic, or has no arcs and no hidden variables, or is read by sigma-separation.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from sepsolve.graphs.blankets import Cases, anterior_cases, batches, blanket, cases_of, closure
from sepsolve.graphs.classes import GraphClass
from sepsolve.graphs.edges import ARC, ARROW, Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANTERIORITY, along
from sepsolve.graphs.walks import bits


class Anchor(NamedTuple):
    x: str
    w: str | None  # the set is what is anterior to x or w; if None, all but the strict descendants of x


class Difference(NamedTuple):
    """`x _||_ y | given` holds in one graph only: the first or the second."""

    x: str
    y: str
    given: tuple[str, ...]
    separated_in: int


def confounded(frame: Graph, edges: Iterable[Edge], separation: str) -> bool:
    return separation == "sigma" or frame.observed != frame.variables or any(e[1] == ARC for e in edges)


def has_basis(graph: Graph, separation: str) -> bool:
    return separation == "sigma" or not confounded(graph, graph.edges, separation) or not graph.cyclic


def all_have_basis(graph_class: GraphClass, frame: Graph, separation: str) -> bool:
    return separation == "sigma" or not graph_class.cyclic or not (ARC in graph_class.kinds or frame.latent)


def anchors(frame: Graph, edges: Iterable[Edge], separation: str) -> Iterator[Anchor]:
    """Enough anchors for every graph, with some of these edges, that has a basis."""
    edges, observed = list(edges), set(frame.observed)
    yield from (Anchor(a, b) for a, kind, b in edges if kind == ARROW and a in observed)
    yield from (Anchor(x, None) for x in frame.observed)
    if confounded(frame, edges, separation):
        yield from (Anchor(x, y) for x, y in combinations(frame.observed, 2))


def anchored(graph: Graph, separation: str) -> Iterator[tuple[list[Anchor], Cases, Cases]]:
    """The graph's anchors in batches, each with its sources and its sets."""
    for batch in batches(graph, anchors(graph, graph.edges, separation)):
        inside = anterior_cases(graph, [[x, w or x] for x, w in batch])
        widest = cases_of([[x] if w is None else [] for x, w in batch])
        below, wide = closure(graph, along(*ANTERIORITY), widest), sum(widest.values())
        inside = {v: inside.get(v, 0) | wide & ~below.get(v, 0) for v in graph.observed}
        yield batch, cases_of([[x] for x, _ in batch]), inside


def differences(first: Graph, second: Graph, separation: str) -> Iterator[Difference]:
    """Statements on which the graphs differ. If there is none and both have a basis, they are equivalent."""
    pair = first.under(separation), second.under(separation)
    for graph in (first, second):
        for batch, sources, inside in anchored(graph, separation):
            one, two = (blanket(each, sources, inside) for each in pair)
            for y in first.observed:
                differing = (one.get(y, 0) ^ two.get(y, 0)) & inside[y] & ~sources.get(y, 0)
                for case in bits(differing & -differing):
                    x, bit = batch[case].x, 1 << case
                    given = tuple(v for v in first.observed if inside[v] & bit and v != x and v != y)
                    yield Difference(x, y, given, 2 if one.get(y, 0) & bit else 1)
