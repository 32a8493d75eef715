"""The marks that all equivalent MAGs share, by Zhang's rules R0 to R10 (2008). Precondition: a MAG.

The rules that look for uncovered paths look for uncovered walks here. The same arguments make them sound,
and walks can be searched in polynomial time.
"""

from collections.abc import Callable

from sepsolve.clock import check_time
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import ARROW, LINE
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL, Pattern
from sepsolve.graphs.walks import steps_of
from sepsolve.theorems.descent import descents, numbered
from sepsolve.theorems.marks import Marks
from sepsolve.theorems.projection import to_mag


def pag(graph: Graph) -> Pattern:
    """The partial ancestral graph of the observed variables of an acyclic graph or a MAG."""
    mag = to_mag(graph)
    shared = SharedMarks(mag)
    links = tuple((a, shared.mark(a, b), shared.mark(b, a), b) for a, _, b in mag.edges)
    return Pattern("pag", mag.variables, links, dict(mag.attributes))


class SharedMarks(Marks):
    """The PAG of a MAG. Each rule only decides that a mark is shared; the MAG says which mark it is."""

    def __init__(self, mag: Graph) -> None:
        check_time()
        self.member = Marks(mag.variables, mag.edges)
        super().__init__(mag.variables, ())
        self.near = self.member.near
        check_time()
        self.heads = {v: self.member.unshielded(v) for v in mag.variables}  # R0
        check_time()
        self.circles = {v: near - self.heads[v] for v, near in self.near.items()}
        self._exhaust(self._forced_locally)
        if LINE in mag.kinds:
            self._lines_on_cycles()
            self._exhaust(self._forced_by_lines)
        check_time()
        self.number = numbered(mag.variables)
        onward = {a: {b for b in near if self._may_point(a, b)} for a, near in self.near.items()}
        check_time()
        self.onward, self.descents = onward, descents(onward, self.near, self.number)
        self._exhaust(self._forced_by_descent)

    def mark(self, at: str, other: str) -> str:
        return CIRCLE if other in self.circles[at] else HEAD if other in self.heads[at] else TAIL

    def _may_point(self, a: str, b: str) -> bool:
        return b not in self.heads[a] and self.mark(b, a) != TAIL

    def _share(self, at: str, other: str) -> None:
        self.circles[at].discard(other)
        if other in self.member.heads[at]:
            self.heads[at].add(other)
        for a, b in ((at, other), (other, at)):
            if a in self.heads[b] and self.mark(a, b) == TAIL:
                self.parents[b].add(a)

    def _exhaust(self, rule: Callable[[str, str], bool]) -> None:
        """Applies a rule to every circle, and again beside each change, until a whole round changes none."""
        changed = True
        while changed:
            changed, todo = False, {v for v, circles in self.circles.items() if circles}
            while todo:
                check_time()
                b = todo.pop()
                for c in list(self.circles[b]):
                    if c in self.circles[b] and rule(b, c):
                        self._share(b, c)
                        todo.add(c)
                        changed = True

    def _forced_locally(self, b: str, c: str) -> bool:
        heads, parents, near = self.heads, self.parents, self.near
        if c not in self.member.heads[b]:
            if len(heads[b] & near[c]) < len(heads[b]) or self.discriminating(b, c):  # R1, R4
                self._share(c, b)
                return True
            return False
        for q in self.discriminating(b, c):  # R4
            for at, other in ((b, q), (b, c), (c, b)):
                self._share(at, other)
        between = heads[b] & near[c]
        if any(c in parents[x] or (c in heads[x] and x in parents[b]) for x in between):  # R2
            return True
        between &= self.circles[c]
        return c in heads[b] or any(len(between & near[x]) < len(between) - 1 for x in between)  # R3

    def _lines_on_cycles(self) -> None:
        """R5: an arrowhead on a closed uncovered walk of circles would go all the way round."""
        free = {
            a: {b for b in ends if a in self.circles[b] and b not in self.member.heads[a]}
            for a, ends in self.circles.items()
        }
        name = {(a, b): f"{a}\n{b}" for a, ends in free.items() for b in ends}
        turns = [(name[a, b], ARROW, name[b, c]) for a, b in name for c in free[b] - self.near[a] - {a}]
        cycle = strong_components(steps_of(name.values(), ((turn, True) for turn in turns)), [ARROW])
        closed = {first for first, _, second in turns if cycle[first] == cycle[second]}
        for (a, b), step in name.items():
            if step in closed:
                self._share(a, b)

    def _forced_by_lines(self, b: str, c: str) -> bool:
        """R6 and R7."""
        return any(
            self.mark(a, b) == TAIL and (self.mark(b, a) == TAIL or (a != c and a not in self.near[c]))
            for a in self.near[b] - self.heads[b]
        )

    def _forced_by_descent(self, a: str, c: str) -> bool:
        if a not in self.heads[c] or c in self.member.heads[a]:
            return False
        if any(self.mark(a, b) == TAIL and self.mark(b, a) != TAIL for b in self.parents[c] & self.near[a]):
            return True  # R8
        # R9 and R10: were there an arrowhead at a, one of two apart neighbours would lead on to c.
        targets = sum(1 << self.number[v] for v in (c, *self.parents[c]))
        firsts = {b for b in self.onward[a] if self.descents[a, b] & targets}
        return any(len(firsts & self.near[b]) < len(firsts) - 1 for b in firsts)
