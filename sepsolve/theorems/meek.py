"""Meek's rules (1995): all that follows from required arrows.

Precondition: the graph is a CPDAG or a result of these rules. Then each of its lines can point either way.
"""

from collections.abc import Iterator

from sepsolve.clock import check_time
from sepsolve.theorems.partial import Pair, PartlyDirected


def require(graph: PartlyDirected, a: str, b: str) -> bool:
    """Directs `a -> b` and all that follows. False, with nothing changed, if no member has that arrow."""
    if b not in graph.lines[a]:
        return b in graph.children[a]
    graph.direct(a, b)
    fresh = [(a, b)]
    while fresh:
        check_time()
        for a, b in list(_consequences(graph, *fresh.pop())):
            if b in graph.lines[a]:
                graph.direct(a, b)
                fresh.append((a, b))
    return True


def _consequences(graph: PartlyDirected, a: str, b: str) -> Iterator[Pair]:
    """The arrows that follow by a rule in which `a -> b` takes part.

    The third rule needs an unshielded collider, and no new one arises, so it has nothing to add.
    """
    lines, parents, children, near = graph.lines, graph.parents, graph.children, graph.near
    yield from ((b, c) for c in lines[b] - near[a])  # no new collider
    yield from ((a, c) for c in children[b] & lines[a])  # no cycle
    yield from ((c, b) for c in parents[a] & lines[b])
    # With first -> middle -> last and the ends apart, a common neighbour cannot follow last.
    for last in children[b] - near[a]:
        yield from ((c, last) for c in lines[last] & near[a] & near[b])
    for first in parents[a] - near[b]:
        yield from ((c, b) for c in lines[b] & near[first] & near[a])
