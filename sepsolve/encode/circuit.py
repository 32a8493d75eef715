"""Truth values as literals. Gates get their clauses at once; walks get theirs when they are needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from sepsolve.graphs.edges import REVERSED
from sepsolve.graphs.tables import Table
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import Algebra

TRUE, FALSE = 1, -1
Place = tuple[str, int | None]  # a vertex and a state; with None, the end of the walk
Arc = tuple[Place, int, int]  # the place left, the edge's literal, and a literal about being given


@dataclass(eq=False)
class Walks:
    """The walks that a table allows from some start, where edges and given variables are literals."""

    table: Table
    steps: Steps[int]
    start: Mapping[str, int]
    given: Mapping[str, int]
    variables: dict[Place, int] = field(default_factory=dict)

    def starts_at(self, place: Place) -> int:
        return self.start.get(place[0], FALSE) if place[1] == 0 else FALSE

    def arcs_into(self, place: Place) -> Iterator[Arc]:
        w, landed = place
        given = self.given.get(w, FALSE)
        ways: dict[str, list[tuple[int, int]]] = {}
        for state, row in enumerate(self.table.rows):
            for step, (plain, if_given) in row.items():
                if landed is None:
                    condition = TRUE if plain in self.table.ends else FALSE
                elif plain == landed:
                    condition = TRUE if if_given == landed else -given
                else:
                    condition = given if if_given == landed else FALSE
                if condition != FALSE:
                    ways.setdefault(REVERSED[step], []).append((state, condition))
        if ways:
            for step, v, there in self.steps[w]:
                for state, condition in ways.get(step, ()):
                    yield (v, state), there, condition


class Circuit(Algebra[int]):
    true, false = TRUE, FALSE

    def __init__(self) -> None:
        self.size = 1
        self.clauses: list[list[int]] = [[TRUE]]
        self.gates: dict[int, tuple[int, ...]] = {}  # each is the conjunction of its inputs
        self.arrivals: dict[int, tuple[Walks, str]] = {}
        self.unsettled: set[int] = set()  # arrivals and the gates above them: a solver may get these wrong
        self._gate_of: dict[tuple[int, ...], int] = {}

    def variable(self) -> int:
        self.size += 1
        return self.size

    def add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([literal for literal in literals if literal != FALSE] or [FALSE])

    def negate(self, value: int) -> int:
        return -value

    def all(self, values: Iterable[int]) -> int:
        distinct = set(values)
        distinct.discard(TRUE)
        if FALSE in distinct:
            return FALSE
        if len(distinct) < 2:
            return distinct.pop() if distinct else TRUE
        inputs = tuple(sorted(distinct))
        if inputs not in self._gate_of:
            self._gate_of[inputs] = gate = self.variable()
            self.gates[gate] = inputs
            self.clauses += [[-gate, literal] for literal in inputs]
            self.clauses.append([gate, *(-literal for literal in inputs)])
            if not self.unsettled.isdisjoint(map(abs, inputs)):
                self.unsettled.add(gate)
        return self._gate_of[inputs]

    def reach(
        self, table: Table, steps: Steps[int], start: Mapping[str, int], given: Mapping[str, int]
    ) -> Callable[[str], int]:
        return partial(self._arrival, Walks(table, steps, start, given))

    def _arrival(self, walks: Walks, target: str) -> int:
        if (target, None) not in walks.variables:
            walks.variables[target, None] = arrival = self.variable()
            self.arrivals[arrival] = walks, target
            self.unsettled.add(arrival)
        return walks.variables[target, None]
