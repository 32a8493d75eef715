"""Questions about a set of disjoint cells, each a problem of hard lines with a route of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, reduce
from itertools import tee
from random import Random

from sepsolve.clock import check_time
from sepsolve.errors import LimitReached
from sepsolve.graphs.graph import Graph
from sepsolve.logic.formulas import Formula
from sepsolve.logic.problem import Problem
from sepsolve.search.ancestry import Ancestry
from sepsolve.search.equivalence import compare
from sepsolve.search.route import Route, Run
from sepsolve.search.summary import F, Pair, Summary, Tally

Router = Callable[[Problem], Route]
Cell = tuple[Problem, Graph]  # a problem and one of its graphs


class CellRoute(Route):
    """`cells` is read only as far as needed. With `distinct`, no equivalence class meets two cells."""

    name = "a route for each way to break the soft lines"

    def __init__(self, problem: Problem, cells: Iterable[Cell], router: Router, distinct: bool) -> None:
        super().__init__(problem)
        self._unread, self._router, self._distinct = iter(cells), router, distinct

    def narrowed(self, problem: Problem) -> "CellRoute":
        """The route for this route's problem with some lines added."""
        added = [line.formula for line in problem.lines[len(self.problem.lines) :]]
        parts = (cell.narrowed(*added) for cell, _ in self._cells())
        cells = ((part, member) for part in parts if (member := self._router(part).member))
        return CellRoute(problem, cells, self._router, self._distinct)

    @cached_property
    def member(self) -> Graph | None:
        return next((graph for _, graph in self._cells()), None)

    def find(self, claim: Formula) -> Graph | None:
        for cell, graph in self._cells():
            if found := graph if claim.holds(graph, cell.separation) else self._router(cell).find(claim):
                return found
        return None

    def count(self) -> int:
        total = 0
        try:
            for route in self._routes():
                total += route.count()
        except LimitReached as limit:
            raise LimitReached(str(limit), at_least=max(1, total)) from None
        return total

    def runs(self) -> Iterator[Run]:
        for route in self._routes():
            yield from route.runs()

    def sample(self, size: int, rng: Random) -> Run:
        drawn: Run = [()] * size
        total = 0
        for route in self._routes():
            total += (count := route.count())
            if slots := [slot for slot in range(size) if rng.randrange(total) < count]:
                for slot, edges in zip(slots, route.sample(len(slots), rng), strict=True):
                    drawn[slot] = edges
        return drawn

    def summary(self, edges_only: bool) -> Summary:
        return reduce(_merged, (route.summary(edges_only) for route in self._routes()))

    def representatives(self) -> Iterator[Graph]:
        from sepsolve.search.representatives import representatives

        earlier: list[Graph] = []
        for route in self._routes():
            rivals = [] if self._distinct else earlier.copy()
            for graph in representatives(route):
                if not any(compare(graph, rival, self.problem.separation) for rival in rivals):
                    earlier.append(graph)
                    yield graph

    def _cells(self) -> Iterator[Cell]:
        self._unread, cells = tee(self._unread)
        for cell in cells:
            check_time()
            yield cell

    def _routes(self) -> Iterator[Route]:
        return (self._router(cell) for cell, _ in self._cells())


def _merged(one: Summary, other: Summary) -> Summary:
    return replace(
        one,
        edges=_united(one.edges, other.edges),
        adjacent=one.adjacent and other.adjacent and _united(one.adjacent, other.adjacent),
        marks=one.marks and other.marks and _united(one.marks, other.marks),
        ancestors=one.ancestors and other.ancestors and _united_ancestors(one.ancestors, other.ancestors),
    )


def _united_ancestors(one: Tally[Pair], other: Tally[Pair]) -> Tally[Pair]:
    if isinstance(one, Ancestry) and isinstance(other, Ancestry):
        return one.united(other)
    return _united(one, other)


def _united(one: Tally[F], other: Tally[F]) -> Tally[F]:
    possible = {*one.always, *one.sometimes, *other.always, *other.sometimes}
    return Tally.of(set(one.always) & set(other.always), possible)
