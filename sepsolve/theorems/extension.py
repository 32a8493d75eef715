"""Directing all lines with no cycle and no new unshielded collider (Dor and Tarsi 1992)."""

from collections import deque
from collections.abc import Sequence

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARROW, LINE, Edge, edge
from sepsolve.shrinking import shrink
from sepsolve.theorems.partial import PartlyDirected

LARGEST_SHRUNK = 500  # making a clash minimal takes quadratic time


def peel(graph: PartlyDirected, among: Sequence[str]) -> tuple[list[str], list[str]]:
    """Removes variables that can come last, while there are any. Returns the rest, and those in order.

    If the rest is empty, directing each line along the order extends the graph on `among`.
    """
    left, gone = set(among), []
    queue, waiting = deque(reversed(among)), set(among)
    while queue:
        check_time()
        waiting.remove(v := queue.popleft())
        if graph.children[v].isdisjoint(left):
            near = graph.near[v] & left
            if all(len(near & graph.near[w]) == len(near) - 1 for w in graph.lines[v] & left):
                left.remove(v)
                gone.append(v)
                queue += sorted(near - waiting)
                waiting |= near
    return [v for v in among if v in left], gone[::-1]


def extension(graph: PartlyDirected) -> tuple[Edge, ...] | None:
    """The arrows of one extension, or None if there is none."""
    stuck, order = peel(graph, list(graph.near))
    if stuck:
        return None
    rank = {v: i for i, v in enumerate(order)}
    return tuple((a, ARROW, b) for a in graph.near for b in sorted(graph.near[a]) if rank[a] < rank[b])


def clash(graph: PartlyDirected) -> list[Edge]:
    """For a graph with no extension: the edges among a few variables that already have none."""
    stuck = peel(graph, list(graph.near))[0]
    # What lies upstream of the trouble is stuck too, so large rests lose their halves first.
    run = len(stuck)
    while len(stuck) > LARGEST_SHRUNK and (run := run // 2) > len(stuck) // 32:
        for start in range(len(stuck) - run, -1, -run):
            stuck = peel(graph, stuck[:start] + stuck[start + run :])[0] or stuck
    if len(stuck) <= LARGEST_SHRUNK:
        stuck = shrink(stuck, lambda fewer: bool(peel(graph, fewer)[0]))
    inside = set(stuck)
    arrows = [(a, ARROW, b) for a in stuck for b in sorted(graph.children[a] & inside)]
    lines = [edge(a, LINE, b) for a in stuck for b in sorted(graph.lines[a] & inside) if a < b]
    return arrows + lines
