"""The clauses that tie an arrival to the edges, in full. encodings/separation.md explains them."""

from collections.abc import Iterator
from itertools import combinations

from sepsolve.clock import check_time
from sepsolve.encode.circuit import FALSE, TRUE, Arc, Circuit, Place, Walks


class Definitions:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.defined: set[int] = set()

    def define(self, literal: int) -> None:
        """Adds clauses under which `literal` can be true only if what it stands for is."""
        circuit, todo = self.circuit, [literal]
        while todo:
            literal = todo.pop()
            if abs(literal) in circuit.unsettled and literal not in self.defined:
                self.defined.add(literal)
                if inputs := circuit.gates.get(abs(literal)):
                    todo += inputs if literal > 0 else (-each for each in inputs)
                else:
                    walks, target = circuit.arrivals[abs(literal)]
                    todo += (self._support if literal > 0 else self._close)(walks, (target, None))

    def _arcs(self, walks: Walks, marks: dict[Place, int], end: Place) -> Iterator[tuple[Place, list[Arc]]]:
        """The places that lead to `end` and are new to `marks`, each with the arcs into it."""
        todo = [end]
        while todo:
            check_time()
            place = todo.pop()
            arcs = list(walks.arcs_into(place))
            for before, _, _ in arcs:
                if before not in marks:
                    marks[before] = start = walks.starts_at(before)
                    if start != TRUE and (start != FALSE or any(walks.arcs_into(before))):
                        marks[before] = self.circuit.variable()
                        todo.append(before)
            yield place, [arc for arc in arcs if marks[arc[0]] != FALSE]

    def _close(self, walks: Walks, end: Place) -> Iterator[int]:
        """Horn clauses: whatever a walk can reach is marked. All targets share the marks."""
        add, marks = self.circuit.add, walks.variables
        for place, arcs in self._arcs(walks, marks, end):
            add(-walks.starts_at(place), marks[place])
            yield -walks.starts_at(place)
            for before, there, condition in arcs:
                add(-marks[before], -there, -condition, marks[place])
                yield from (-there, -condition)

    def _support(self, walks: Walks, end: Place) -> Iterator[int]:
        """Picked arcs lead back from the end. No place is left twice, so they cannot close a loop."""
        circuit, visited = self.circuit, {end: walks.variables[end]}
        leaving: dict[Place, list[int]] = {}
        for place, arcs in self._arcs(walks, visited, end):
            picks = [circuit.variable() for _ in arcs]
            circuit.add(-visited[place], walks.starts_at(place), *picks)
            yield walks.starts_at(place)
            for pick, (before, there, condition) in zip(picks, arcs, strict=True):
                for needed in (visited[before], there, condition):
                    circuit.add(-pick, needed)
                if visited[before] != TRUE:
                    leaving.setdefault(before, []).append(pick)
                yield from (there, condition)
        for picks in leaving.values():
            at_most_one(circuit, picks)


def at_most_one(circuit: Circuit, literals: list[int]) -> None:
    while len(literals) > 4:
        earlier = circuit.variable()
        at_most_one(circuit, [*literals[-3:], -earlier])
        literals = [*literals[:-3], earlier]
    for a, b in combinations(literals, 2):
        circuit.add(-a, -b)
