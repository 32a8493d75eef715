"""Clauses on demand: when a solver's assignment misjudges a literal, one walk or one cut corrects it."""

from collections.abc import Iterator, Sequence

from sepsolve.clock import check_time
from sepsolve.encode.circuit import FALSE, TRUE, Arc, Circuit, Place, Walks
from sepsolve.graphs.walks import Trace


class Valuation:
    """What each literal really is, given the inputs of an assignment."""

    def __init__(self, circuit: Circuit, assignment: Sequence[int], arcs: "Arcs | None" = None) -> None:
        self.circuit, self.assignment, self.arcs = circuit, assignment, arcs or Arcs()
        self._values: dict[int, bool] = {}
        self._traces: dict[Walks, Trace] = {}

    def holds(self, literal: int) -> bool:
        variable = abs(literal)
        if variable <= len(self.assignment) and variable not in self.circuit.unsettled:
            return self.assignment[variable - 1] == literal
        if variable not in self._values:
            if inputs := self.circuit.gates.get(variable):
                self._values[variable] = all(map(self.holds, inputs))
            else:
                walks, target = self.circuit.arrivals[variable]
                self._values[variable] = target in self._trace(walks).arrived
        return self._values[variable] == (literal > 0)

    def claims(self, literal: int) -> bool:
        """Whether the assignment has the literal, rightly or not."""
        return abs(literal) <= len(self.assignment) and self.assignment[abs(literal) - 1] == literal

    def _trace(self, walks: Walks) -> Trace:
        if walks not in self._traces:
            check_time()
            start, given = (
                [v for v, on in some.items() if self.holds(on)] for some in (walks.start, walks.given)
            )
            self._traces[walks] = Trace(walks.table, walks.steps, start, set(given), present=self.holds)
        return self._traces[walks]

    def lemma(self, literal: int) -> list[int]:
        """For a false literal about an arrival: false literals of which one must hold if it does."""
        walks, target = self.circuit.arrivals[abs(literal)]
        found = self._cut(walks, target) if literal > 0 else self._walk(walks, target)
        return [each for each in dict.fromkeys(found) if each != FALSE]

    def _walk(self, walks: Walks, target: str) -> Iterator[int]:
        for position, ((v, state), _, there) in enumerate(moves := list(self._trace(walks).moves(target)), 1):
            yield -there
            if position == len(moves):
                yield -walks.starts_at((v, state))
            elif v in walks.given:
                yield -walks.given[v] if self.holds(walks.given[v]) else walks.given[v]

    def _cut(self, walks: Walks, target: str) -> Iterator[int]:
        """The arcs from what is reached to what could still lead to the target."""
        reached = self._trace(walks).entered
        ahead: list[Place] = [(target, None)]
        seen = set(ahead)
        for place in ahead:
            if place[0] in walks.start:
                yield walks.starts_at(place)
            for before, there, condition in self.arcs.into(walks, place):
                if before in reached:
                    yield self.circuit.all([there, condition]) if condition != TRUE else there
                elif before not in seen:
                    seen.add(before)
                    ahead.append(before)


class Arcs:
    """The arcs of walks, less those along edges that are known to be absent. Many walks share them."""

    def __init__(self) -> None:
        self._false: set[int] = set()
        self._kept: dict[object, list[Arc]] = {}

    def rule_out(self, literal: int) -> None:
        self._false.add(literal)
        self._kept.clear()

    def into(self, walks: Walks, place: Place) -> list[Arc]:
        key = id(walks.steps), walks.table, place, walks.given.get(place[0])  # the circuit keeps the steps
        if key not in self._kept:
            self._kept[key] = [arc for arc in walks.arcs_into(place) if arc[1] not in self._false]
        return self._kept[key]
