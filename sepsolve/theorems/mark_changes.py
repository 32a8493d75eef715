"""Listing equivalent MAGs by changing one mark at a time (Zhang and Spirtes 2005). Precondition: no lines.

The members with fewest arcs have `->` for each `o->` of the PAG, and its `o-o` edges directed as in a DAG.
Any other member has an arc that may become an arrow. Calling the first such change its way home makes
the class a forest, which is walked with no record of where one has been.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import TAIL
from sepsolve.theorems.marks import Marks
from sepsolve.theorems.order import components
from sepsolve.theorems.pag import SharedMarks
from sepsolve.theorems.partial import Pair, PartlyDirected
from sepsolve.theorems.products import Edges, Table, combined, streamed
from sepsolve.theorems.root_picking import RootPicking


class MagClass:
    """The fixed edges, and groups of variables whose circles are filled independently."""

    def __init__(self, mag: Graph, pag: SharedMarks) -> None:
        self.fixed = tuple(
            e for e in mag.edges if e[2] not in pag.circles[e[0]] and e[0] not in pag.circles[e[2]]
        )
        state = Marks(mag.variables, mag.edges)
        self.groups = [Group(pag, state, members) for members in components(_ties(pag))]

    def runs(self) -> Iterator[Table]:
        return combined(self.fixed, [streamed(group.rows) for group in self.groups])


def _ties(pag: SharedMarks) -> dict[str, set[str]]:
    """Joins a to each variable whose circles can decide whether a mark at a may change."""
    ties: dict[str, set[str]] = {v: set() for v, circles in pag.circles.items() if circles}
    for a in ties:
        check_time()
        for b in pag.circles[a]:
            # The triangles on the edge, and the paths of colliders that could discriminate a.
            queue = list(pag.near[a] & pag.near[b])
            seen = {a, *queue}
            for q in queue:
                if b in pag.onward[q]:
                    for w in pag.near[q] & pag.near[b] - seen:
                        if b in pag.onward[w] and TAIL not in (pag.mark(q, w), pag.mark(w, q)):
                            seen.add(w)
                            queue.append(w)
            for v in queue + [b] * (not seen.isdisjoint(pag.circles[b])):
                if v in ties:
                    ties[a].add(v)
                    ties[v].add(a)
    return ties


class Group:
    """Groups share `state`, which is always a member of the class; each changes only its own marks."""

    def __init__(self, pag: SharedMarks, state: Marks, members: list[str]) -> None:
        self.members, self.state = members, state
        self.circles = [(a, b) for a in members for b in sorted(pag.circles[a])]
        self.arrows = tuple((a, ARROW, b) for a, b in self.circles if a not in pag.circles[b])
        self.lines = PartlyDirected(members, (), [(a, b) for a, b in self.circles if a in pag.circles[b]])

    def rows(self) -> Iterator[Edges]:
        """Each way to fill the group's circles."""
        picking = RootPicking(self.lines)
        parts = components({v: ends for v, ends in self.lines.near.items() if ends})
        homes = combined(self.arrows, [picking.piece(tuple(part)) for part in parts])
        return chain.from_iterable(map(self._tree, chain.from_iterable(homes)))

    def _tree(self, home: Edges) -> Iterator[Edges]:
        heads, parents, may_change = self.state.heads, self.state.parents, partial(_may_change, self.state)
        slot: dict[Pair, int] = {}
        for i, (a, _, b) in enumerate(home):
            slot[a, b] = slot[b, a] = i
            heads[a].discard(b)
            parents[a].discard(b)
            heads[b].add(a)
            parents[b].add(a)
        circles, row = self.circles, list(home)
        yield home
        path: list[int] = []
        start = 0
        while True:
            check_time()
            for i in range(start, len(circles)):
                a, b = circles[i]
                if a in parents[b] and may_change(a, b):
                    heads[a].add(b)
                    parents[b].remove(a)
                    if not any(y in heads[x] and x in heads[y] and may_change(x, y) for x, y in circles[:i]):
                        row[slot[a, b]] = edge(a, ARC, b)
                        yield tuple(row)
                        path.append(i)
                        start = 0
                        break
                    heads[a].remove(b)
                    parents[b].add(a)
            else:
                if not path:
                    return
                start = path.pop() + 1
                a, b = circles[start - 1]
                heads[a].remove(b)
                parents[b].add(a)
                row[slot[a, b]] = a, ARROW, b


def _may_change(mag: Marks, a: str, b: str) -> bool:
    """Whether `a -> b` and `a <-> b` give equivalent MAGs, where the PAG has a circle at a."""
    heads, parents = mag.heads, mag.parents
    if not parents[a] <= parents[b] or len(heads[a] - heads[b]) > (b in heads[a]):
        return False
    # A longer directed path from a to b would have a chord, or the PAG would show a tail at a.
    spouses = [q for q in parents[b] if a in heads[q]]
    return not spouses or (heads[a].issuperset(spouses) and not mag.discriminating(a, b))
