"""Why a set is empty: a few lines that clash."""

from itertools import chain, count, islice

from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Inseparable
from sepsolve.logic.passage import Line
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements

EXPLICIT_ROUNDS = 64  # an inseparable pair can stand for exponentially many dependences


def conflict(finder: Finder) -> list[Line]:
    """Lines that no graph of the class satisfies, none of which can be dropped."""
    requirements = finder.requirements
    tester = Tester(requirements)
    lines = tester.minimal(tester.grown(finder.core()) or [])
    from_only = {line for closure in requirements.closures for line in closure.inseparables()}
    explicit = [line for line in lines if not (isinstance(line.formula, Inseparable) and line in from_only)]
    if explicit != lines and (grown := tester.grown(explicit, EXPLICIT_ROUNDS)) is not None:
        lines = tester.minimal(grown)
    return sorted(lines, key=lambda line: (line.source or "", line.number or 0))


class Tester:
    """Tests sets of lines with every edge a candidate, so that a clash rests on those lines alone."""

    def __init__(self, requirements: Requirements) -> None:
        self.requirements = requirements
        self.finder = Finder(Requirements(requirements.problem.stating([])))

    def satisfy(self, lines: list[Line]) -> Graph | None:
        self.finder.prefer(())
        return self.finder.find(*(self.finder.literal(line.formula) for line in lines))

    def clashing(self, lines: list[Line]) -> list[Line]:
        """After a failure: those of the lines that it needed."""
        core = self.finder.refiner.solver.core()
        return [line for line in lines if self.finder.literal(line.formula) in core]

    def grown(self, lines: list[Line], rounds: int | None = None) -> list[Line] | None:
        """Adds lines, each broken by a graph that satisfies the earlier ones, until they clash."""
        for _ in islice(count(), rounds):
            if (graph := self.satisfy(lines)) is None:
                return self.clashing(lines)
            lines = lines + self._nearest_broken(graph, lines, explicit=rounds is not None)
        return None

    def _nearest_broken(self, graph: Graph, lines: list[Line], explicit: bool) -> list[Line]:
        requirements = self.requirements
        facts = chain(requirements.broken_formulas(graph), requirements.broken_statements(graph))
        broken = [line for _, line in facts]
        if not explicit:
            broken += (
                line
                for line in requirements.inseparables()
                if not line.formula.holds(graph, self.finder.problem.separation)
            )
        broken = broken or [line for _, line in islice(requirements.broken_demands(graph, explicit=True), 20)]
        known = {v for line in lines for v in line.formula.names()}

        def distance(line: Line) -> tuple[int, int]:
            mentioned = set(line.formula.names())
            return len(mentioned - known), len(mentioned)

        return sorted(dict.fromkeys(broken), key=distance)[: 4 + len(lines) // 2]

    def minimal(self, lines: list[Line]) -> list[Line]:
        needed: list[Line] = []
        while lines:
            *lines, line = lines
            if self.satisfy(needed + lines):
                needed.append(line)
            else:
                lines = self.clashing(lines)
        return needed[::-1]
