"""Listing the orientations of a chordal graph that have no cycle and no unshielded collider.

Each has one source. That choice directs some edges and leaves smaller, independent graphs of the same kind
(He, Jia and Yu 2015). Precondition: the graph is connected, and some orientation has its arrows.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from sepsolve.graphs.edges import ARROW
from sepsolve.theorems.order import components
from sepsolve.theorems.partial import PartlyDirected
from sepsolve.theorems.products import Choice, Edges, Piece, Table

Members = tuple[str, ...]
TABLED = 5  # so few variables have at most 120 orientations
REMEMBERED = 64  # choices among more variables are too large to keep


class RootPicking:
    def __init__(self, graph: PartlyDirected) -> None:
        self.near = graph.near
        self.barred = {(b, ARROW, a) for b, parents in graph.parents.items() for a in parents}
        self._table = lru_cache(1 << 10)(self._tabulate)
        self._remembered = lru_cache(1 << 12)(self._rooted)

    def piece(self, members: Members) -> Piece:
        return self._table(members) if len(members) <= TABLED else partial(self._choices, members)

    def _choices(self, members: Members) -> Iterator[Choice]:
        rooted = self._remembered if len(members) <= REMEMBERED else self._rooted
        for root in members:
            arrows, parts = rooted(members, root)
            if self.barred.isdisjoint(arrows):
                yield arrows, [self.piece(part) for part in parts]

    def _tabulate(self, members: Members) -> Table:
        table: Table = []
        for root in members:
            arrows, parts = self._rooted(members, root)
            if self.barred.isdisjoint(arrows):
                rows = [arrows]
                for part in parts:
                    ends = self._table(part)
                    rows = [row + end for row in rows for end in ends]
                table += rows
        return table

    def _rooted(self, members: Members, root: str) -> tuple[Edges, list[Members]]:
        """The arrows that follow if `root` is the source, and the components of the lines that remain."""
        near = self.near
        rest = [v for v in members if v != root]
        if self._complete(members):
            return tuple([(root, ARROW, v) for v in rest]), [tuple(rest)] if len(rest) > 1 else []
        inside = set(rest)
        lines = {v: inside & near[v] for v in rest}
        arrows = [(root, ARROW, v) for v in rest if v in near[root]]
        for a, _, b in arrows:
            for c in sorted(lines[b] - near[a]):
                lines[b].remove(c)
                lines[c].remove(b)
                arrows.append((b, ARROW, c))
        return tuple(arrows), list(map(tuple, components({v: ends for v, ends in lines.items() if ends})))

    def _complete(self, members: Members) -> bool:
        inside = set(members)
        for v in members:
            inside.remove(v)
            if not inside <= self.near[v]:
                return False
        return True
