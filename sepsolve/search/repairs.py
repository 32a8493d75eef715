"""The fewest lines to remove so that a problem becomes possible."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sepsolve.display import Displayed
from sepsolve.encode.circuit import Circuit
from sepsolve.encode.definitions import Definitions
from sepsolve.graphs.graph import Graph
from sepsolve.logic.closure import Only
from sepsolve.logic.passage import Line, place_of
from sepsolve.logic.problem import Problem
from sepsolve.search.refiner import Refiner
from sepsolve.search.shortcuts import route_for

Part = Line | Only


@dataclass(frozen=True)
class Repair(Displayed):
    """Without these lines, `graph` satisfies the problem."""

    removed: tuple[Part, ...]
    graph: Graph

    def lines(self) -> list[str]:
        return [str(part) if isinstance(part, Line) else "only" for part in self.removed]

    def __str__(self) -> str:
        places = (place_of(part.source, part.number) for part in self.removed)
        placed = zip(self.lines(), places, strict=True)
        return " and ".join(f"'{line}'" + (f" ({place})" if place else "") for line, place in placed)


def smallest_repairs(problem: Problem) -> Iterator[Repair]:
    """Every repair of the least size. There is none if the source graph alone defeats the class.

    A repair must touch each conflict met so far. The smallest choice that does either works or meets another.
    """
    circuit, gone = Circuit(), dict[Part, int]()
    chooser, size, done = Refiner(Definitions(circuit)), 0, False
    position = {part: i for i, part in enumerate([*problem.lines, *problem.only])}
    while True:
        choice = chooser.solve([circuit.at_most(size, gone.values())])
        if choice is None:
            if done or size >= len(gone):
                return
            size += 1
            continue
        removed = sorted((part for part, v in gone.items() if choice.holds(v)), key=position.__getitem__)
        route = route_for(rest := _without(problem, set(removed)))
        if route.member:
            done = True
            yield Repair(tuple(removed), route.member)
            circuit.add(*(-gone[part] for part in removed))
            continue
        kept, clashing = set(rest.lines), route.conflict()
        places = {(line.source, line.number) for line in clashing if line not in kept}
        closures = [only for only in problem.only if (only.source, only.number) in places]
        touched: list[Part] = [*(line for line in clashing if line in kept), *closures]
        gone |= {part: circuit.variable() for part in touched if part not in gone}
        # Under `only`, a removed independence turns into a dependence, so putting it back may help too.
        restored = (-gone[part] for part in removed if closures)
        circuit.add(*(gone[part] for part in touched), *restored)


def _without(problem: Problem, removed: set[Part]) -> Problem:
    unsaid = {id(f) for part in problem.lines if part in removed for f in part.formula.conjuncts()}
    closures = (only for only in problem.only if only not in removed)
    return replace(
        problem,
        lines=tuple(line for line in problem.lines if line not in removed),
        only=tuple(replace(o, stated=tuple(f for f in o.stated if id(f) not in unsaid)) for o in closures),
    )
