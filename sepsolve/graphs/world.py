"""A graph whose edges may be unknown, and the relations that follow from its edges.

Each relation is written once, over an algebra of truth values. With bits it tests a graph,
with a circuit it yields clauses, and with decision diagrams it yields a whole set of graphs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from operator import and_, or_
from typing import Any, Generic, TypeVar

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW, REVERSED, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANCESTRY, ANTERIORITY, CONNECTING, Table, against
from sepsolve.graphs.walks import Steps, spread, steps_of

V = TypeVar("V")


class Algebra(ABC, Generic[V]):
    true: V
    false: V

    @abstractmethod
    def all(self, values: Iterable[V]) -> V: ...

    @abstractmethod
    def negate(self, value: V) -> V: ...

    @abstractmethod
    def reach(
        self, table: Table, steps: Steps[V], start: Mapping[str, V], given: Mapping[str, V]
    ) -> Callable[[str], V]:
        """Whether a walk from `start` arrives at each vertex."""

    def any(self, values: Iterable[V]) -> V:
        return self.negate(self.all(map(self.negate, values)))

    def simplified(self, value: V) -> V:
        """A value that is the same in all cases that still matter."""
        return value

    def implies(self, premise: V, conclusion: V) -> V:
        return self.any([self.negate(premise), conclusion])

    def at_most(self, limit: int, values: Iterable[V]) -> V:
        values = [value for value in values if value != self.false]
        if limit >= len(values):
            return self.true
        at_least = [self.true] + [self.false] * (limit + 1)
        for value in values:
            check_time()
            for k in range(limit + 1, 0, -1):
                at_least[k] = self.any([at_least[k], self.all([at_least[k - 1], value])])
        return self.negate(at_least[-1])


class Sets(Algebra[Any]):
    """Values that are sets of cases, with the operators `&`, `|` and `~`."""

    def __init__(self, true: Any, false: Any) -> None:
        self.true, self.false = true, false

    def all(self, values: Iterable[Any]) -> Any:
        return reduce(and_, values, self.true)

    def any(self, values: Iterable[Any]) -> Any:
        return reduce(or_, values, self.false)

    def negate(self, value: Any) -> Any:
        return self.true ^ value

    def reach(
        self, table: Table, steps: Steps[Any], start: Mapping[str, Any], given: Mapping[str, Any]
    ) -> Callable[[str], Any]:
        arrived = spread(table, steps, start, given, self.false)
        return lambda v: arrived.get(v, self.false)


TRUTH = Sets(True, False)


class World(Generic[V]):
    """The variables of `frame`, joined by `edges` where their values hold.

    `maximal` promises that only adjacent variables are inseparable.
    """

    def __init__(
        self,
        algebra: Algebra[V],
        frame: Graph,
        edges: Mapping[Edge, V],
        separation: str = "d",
        maximal: bool = False,
    ) -> None:
        self.algebra, self.frame, self.separation, self.maximal = algebra, frame, separation, maximal
        self.edges = {e: value for e, value in edges.items() if value != algebra.false}
        self._reached: dict[object, Callable[[str], V]] = {}

    @staticmethod
    def of(graph: Graph, separation: str = "d") -> "World[bool]":
        return World(TRUTH, graph, dict.fromkeys(graph.under("d").edges, True), separation)

    def with_edges(self, edges: Mapping[Edge, V]) -> "World[V]":
        return World(self.algebra, self.frame, edges, self.separation)

    @cached_property
    def steps(self) -> Steps[V]:
        return steps_of(self.frame.variables, self.edges.items())

    @cached_property
    def connecting_steps(self) -> Steps[V]:
        """Sigma-separation is d-separation with an arc beside each arrow on a cycle."""
        if self.separation == "d":
            return self.steps
        edges, algebra = dict(self.edges), self.algebra
        for (a, kind, b), there in self.edges.items():
            if kind == ARROW:
                arc = edge(a, ARC, b)
                edges[arc] = algebra.any(
                    [edges.get(arc, algebra.false), algebra.all([there, self.path(b, a)])]
                )
        return self.with_edges(edges).steps

    def edge(self, a: str, step: str, b: str) -> V:
        return self.edges.get(edge(a, step, b), self.algebra.false)

    def adjacent(self, a: str, b: str) -> V:
        return self.algebra.any(self.edge(a, step, b) for step in REVERSED)

    def reach(self, table: Table, sources: Sequence[str], given: Mapping[str, V]) -> Callable[[str], V]:
        key = table, tuple(sources), frozenset(given.items())
        if key not in self._reached:
            check_time()
            steps = self.connecting_steps if table is CONNECTING else self.steps
            start = dict.fromkeys(sources, self.algebra.true)
            self._reached[key] = self.algebra.reach(table, steps, start, given)
        return self._reached[key]

    def path(self, a: str, b: str, kinds: Iterable[str] = ANCESTRY) -> V:
        """One or more edges of these kinds lead from a to b."""
        return self.reach(against(kinds), [b], {})(a)

    def connected(self, xs: Sequence[str], ys: Sequence[str], given: Iterable[str]) -> V:
        always = dict.fromkeys([*given, *self.frame.selected], self.algebra.true)
        return self.algebra.any(map(self.reach(CONNECTING, xs, always), ys))

    def inseparable(self, x: str, y: str, given: Sequence[str] = (), never: Sequence[str] = ()) -> V:
        """No set that holds `given` and avoids `never` separates x and y.

        Such a set exists unless they are connected inside their anterior set, given all that may be given.
        """
        key = x, y, tuple(given), tuple(never)
        if key not in self._reached:
            algebra, seeds = self.algebra, (x, y, *given, *self.frame.selected)
            anterior = self.reach(against(ANTERIORITY), seeds, {})
            steps = _Induced(
                algebra, self.connecting_steps, lambda v: algebra.true if v in seeds else anterior(v)
            )
            barred = {x, y, *never, *self.frame.latent}
            rest = {v: algebra.true for v in self.frame.variables if v not in barred}
            self._reached[key] = algebra.reach(CONNECTING, steps, {x: algebra.true}, rest)
        return self._reached[key](y)


class _Induced(dict[str, list[tuple[str, str, V]]]):
    """The steps between variables that are inside. They are made on demand, as walks here stay local."""

    def __init__(self, algebra: Algebra[V], steps: Steps[V], inside: Callable[[str], V]) -> None:
        self.algebra, self.steps, self.inside = algebra, steps, inside

    def __missing__(self, v: str) -> list[tuple[str, str, V]]:
        inside, algebra = self.inside, self.algebra
        steps = ((step, w, algebra.all([there, inside(v), inside(w)])) for step, w, there in self.steps[v])
        self[v] = [step for step in steps if step[2] != algebra.false]
        return self[v]
