"""Least vertex cuts, by Dinic's algorithm. The network is never built, as networkx would have it."""

from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Generic, TypeVar

from sepsolve.clock import check_time

V = TypeVar("V", bound=Hashable)
Gate = tuple[V, bool]  # the way into a vertex, or with True the way out of it


def least_cut(
    links: Mapping[V, Iterable[V]], cuttable: Container[V], sources: Collection[V], targets: Collection[V]
) -> set[V]:
    """Of the smallest sets of cuttable vertices that meet every path, the one nearest the sources.

    Precondition: there is such a set.
    """
    flow, starts = _Flow(links, cuttable), {(v, True) for v in sources}
    while True:
        before = flow.shortest_ways(sources)
        if not (ends := [(v, False) for v in targets if (v, False) in before]):
            return {v for v, _ in before if (v, True) not in before}
        for end in ends:
            flow.fill(before, end, starts)


class _Flow(Generic[V]):
    """Paths that share no cuttable vertex."""

    def __init__(self, links: Mapping[V, Iterable[V]], cuttable: Container[V]) -> None:
        self.links, self.cuttable = links, cuttable
        self.arrived: dict[Gate[V], dict[Gate[V], int]] = {}  # how many paths come to a gate from each other

    def has_room(self, a: Gate[V], b: Gate[V]) -> bool:
        """Whether one more path can take this step, or take back the opposite one."""
        if b in self.arrived.get(a, ()):
            return True
        if a[0] != b[0]:
            return a[1]
        return b[1] and (a[0] not in self.cuttable or a not in self.arrived.get(b, ()))

    def onward(self, gate: Gate[V]) -> Iterator[Gate[V]]:
        v, leaving = gate
        yield from self.arrived.get(gate, ())
        if leaving:
            yield from ((w, False) for w in self.links[v] if w != v)
        elif self.has_room(gate, (v, True)):
            yield v, True

    def shortest_ways(self, sources: Iterable[V]) -> dict[Gate[V], list[Gate[V]]]:
        """For each gate that can be reached, those that come just before it on a shortest way."""
        before: dict[Gate[V], list[Gate[V]]] = {}
        layer: dict[Gate[V], list[Gate[V]]] = {(v, True): [] for v in sources}
        while layer:
            before |= layer
            last, layer = layer, {}
            for gate in last:
                check_time()
                for following in self.onward(gate):
                    if following not in before:
                        layer.setdefault(following, []).append(gate)
        return before

    def fill(self, before: dict[Gate[V], list[Gate[V]]], end: Gate[V], starts: Container[Gate[V]]) -> None:
        """Adds paths to `end` until every shortest way is blocked. Steps that lead nowhere are dropped."""
        path = [end]
        while path:
            check_time()
            if (gate := path[-1]) in starts:
                for b, a in pairwise(path):
                    self.send(a, b)
                path = [end]
            elif not before[gate]:
                path.pop()
                if path:
                    before[path[-1]].pop()
            elif self.has_room(before[gate][-1], gate):
                path.append(before[gate][-1])
            else:
                before[gate].pop()

    def send(self, a: Gate[V], b: Gate[V]) -> None:
        if b not in (opposite := self.arrived.get(a, {})):
            along = self.arrived.setdefault(b, {})
            along[a] = along.get(a, 0) + 1
        elif left := opposite.pop(b) - 1:
            opposite[b] = left
