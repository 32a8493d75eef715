"""Listing equivalent MAGs by changing one mark at a time (Zhang and Spirtes 2005). Precondition: no lines.

The members with fewest arcs have `->` for each `o->` of the PAG, and its `o-o` edges directed as in a DAG.
Any other member has an arc that may become an arrow. Calling the first such change its way home makes
the class a forest, which is walked with no record of where one has been.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import TAIL
from sepsolve.theorems.marks import Marks
from sepsolve.theorems.order import components
from sepsolve.theorems.pag import SharedMarks
from sepsolve.theorems.partial import PartlyDirected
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
        self.number = {circle: i for i, circle in enumerate(self.circles)}
        self.arrows = tuple((a, ARROW, b) for a, b in self.circles if a not in pag.circles[b])
        self.lines = PartlyDirected(members, (), [(a, b) for a, b in self.circles if a in pag.circles[b]])

    def rows(self) -> Iterator[Edges]:
        """Each way to fill the group's circles."""
        return chain.from_iterable(map(self._tree, self._homes(self.members)))

    def faces(self, a: str, ends: Iterable[str]) -> bool:
        """Tries for a member with arrowheads at a on its edges to `ends`. A failure proves nothing."""
        self._go(next(self._homes([a, *(v for v in self.members if v != a)])))
        parents = self.state.parents
        left = [b for v, b in self.circles if v == a]
        wanted = list(ends)
        for b in wanted:  # an arc may not join a to a descendant, so the children above b must go first
            wanted += [c for c in left if c in parents[b] and c not in wanted]
        while wanted:
            check_time()
            b = next((b for b in wanted if _may_change(self.state, a, b)), "")
            if not b:
                return False
            self._change(a, b)
            wanted.remove(b)
        return True

    def _homes(self, members: list[str]) -> Iterator[Edges]:
        """The rows with no arcs. In the first of them, no line points into the first of `members`."""
        picking, near = RootPicking(self.lines), self.lines.near
        parts = components({v: near[v] for v in members if near[v]})
        return chain.from_iterable(combined(self.arrows, [picking.piece(tuple(part)) for part in parts]))

    def _go(self, home: Edges) -> None:
        heads, parents = self.state.heads, self.state.parents
        for a, _, b in home:
            heads[a].discard(b)
            parents[a].discard(b)
            heads[b].add(a)
            parents[b].add(a)

    def _change(self, a: str, b: str) -> None:
        """Turns `a -> b` into `a <-> b`, or back."""
        self.state.heads[a] ^= {b}
        self.state.parents[b] ^= {a}

    def _tree(self, home: Edges) -> Iterator[Edges]:
        self._go(home)
        yield home
        state, number, row = self.state, self.number, list(home)
        arrows = sorted((number[a, b], slot, a, b) for slot, (a, _, b) in enumerate(home))
        path: list[int] = []  # the arrows that have become arcs
        marks: list[tuple[int, str, str]] = []  # the two arrowheads of each, with their numbers
        start = 0
        while True:
            check_time()
            for i in range(start, len(arrows)):
                own, slot, a, b = arrows[i]
                if a in state.parents[b] and _may_change(state, a, b):
                    self._change(a, b)
                    marks += (number.get((b, a), len(number)), b, a), (own, a, b)
                    for other, x, y in reversed(marks):
                        if other < own and _may_change(state, x, y):
                            break
                    else:
                        row[slot] = edge(a, ARC, b)
                        yield tuple(row)
                        path.append(i)
                        start = 0
                        break
                    self._change(a, b)
                    del marks[-2:]
            else:
                if not path:
                    return
                start = path.pop() + 1
                _, slot, a, b = arrows[start - 1]
                self._change(a, b)
                del marks[-2:]
                row[slot] = home[slot]


def _may_change(mag: Marks, a: str, b: str) -> bool:
    """Whether `a -> b` and `a <-> b` give equivalent MAGs, where the PAG has a circle at a."""
    heads, parents = mag.heads, mag.parents
    if not parents[a] <= parents[b] or len(heads[a] - heads[b]) > (b in heads[a]):
        return False
    # A longer directed path from a to b would have a chord, or the PAG would show a tail at a.
    spouses = [q for q in parents[b] if a in heads[q]]
    return not spouses or (heads[a].issuperset(spouses) and not mag.discriminating(a, b))
