"""Paths between any two variables, by eliminating the variables one at a time.

Following walks step by step builds "within k steps" for every k, and those diagrams are far larger than the
answer. Elimination has no such stages, and its work is shared by all pairs.
"""

from collections.abc import Callable, Container, Mapping
from heapq import heapify, heappop, heappush
from itertools import product
from typing import Generic, TypeVar

from sepsolve.clock import check_time
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import Algebra

V = TypeVar("V")


class Paths(Generic[V]):
    """`after[v][w]` and `before[v][w]` say that a path leads from v to w, or from w to v, where w is
    eliminated later than v and all between them earlier. Each union of paths passes through `tidy`.
    """

    def __init__(
        self, algebra: Algebra[V], steps: Steps[V], kinds: Container[str], tidy: Callable[[V], V]
    ) -> None:
        self.algebra, self.steps, self.kinds, self.tidy = algebra, steps, kinds, tidy
        self.after: dict[str, dict[str, V]] = {v: {} for v in steps}
        self.before: dict[str, dict[str, V]] = {v: {} for v in steps}
        self.place: dict[str, int] = {}
        self._known: dict[tuple[str, str], V] = {}
        for a, some in steps.items():
            for step, b, there in some:
                if step in kinds:
                    self._join(a, b, there)
        queue = [(self._cost(v), v) for v in steps]
        heapify(queue)
        while queue:
            cost, v = heappop(queue)
            if v not in self.place and cost == self._cost(v):
                self._eliminate(v)
                for w in {**self.before[v], **self.after[v]}:
                    heappush(queue, (self._cost(w), w))

    def _cost(self, v: str) -> int:
        return len(self.before[v]) * len(self.after[v])

    def _join(self, a: str, b: str, there: V) -> None:
        if a != b and there != self.algebra.false:
            either = self.algebra.any([self.after[a].get(b, self.algebra.false), there])
            self.after[a][b] = self.before[b][a] = self.tidy(either)

    def _eliminate(self, v: str) -> None:
        self.place[v] = len(self.place)
        for a in self.before[v]:
            del self.after[a][v]
        for b in self.after[v]:
            del self.before[b][v]
        for (a, first), (b, second) in product(self.before[v].items(), self.after[v].items()):
            check_time()
            self._join(a, b, self.algebra.all([first, second]))

    def arrives(self, start: Mapping[str, V], end: str) -> V:
        """One or more steps lead to `end` from a start."""
        algebra = self.algebra
        ways = [algebra.all([on, self.between(v, end)]) for v, on in start.items() if v != end]
        if end in start:
            first_steps = ((w, there) for step, w, there in self.steps[end] if step in self.kinds)
            ways += (algebra.all([start[end], there, self.between(w, end)]) for w, there in first_steps)
        return algebra.any(ways)

    def between(self, a: str, b: str) -> V:
        """A path, perhaps an empty one, leads from a to b. Its earlier end leaves for a later variable."""
        algebra, known, todo = self.algebra, self._known, [(a, b)]
        while todo:
            check_time()
            pair = v, w = todo[-1]
            if self.place[v] < self.place[w]:
                ways = {(u, w): there for u, there in self.after[v].items()}
            else:
                ways = {(v, u): there for u, there in self.before[w].items()}
            if v == w or pair in known:
                known.setdefault(todo.pop(), algebra.true)
            elif missing := [rest for rest in ways if rest not in known]:
                todo += missing
            else:
                either = algebra.any(algebra.all([there, known[rest]]) for rest, there in ways.items())
                known[todo.pop()] = self.tidy(either)
        return known[a, b]
