"""Why a set is empty: a few lines that clash."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.search.demands import SOURCE_GRAPH
from sepsolve.search.finder import Finder
from sepsolve.search.obstructions import Facts, obstruction
from sepsolve.search.requirements import Requirements
from sepsolve.search.sources import Marginals
from sepsolve.search.tester import Tester, mentioned

# An inseparable pair can stand for exponentially many dependences, so spelling it out has its limits.
EXPLICIT_ROUNDS, EXPLICIT_VARIABLES = 64, 10


def conflict(finder: Finder) -> list[Line]:
    """After the finder has failed: lines that no graph satisfies, none of which can be dropped."""
    lines = Marginals(finder.problem).conflict() or _Growth(finder.requirements, finder.core()).conflict()
    return sorted(lines, key=lambda line: (line.source or "", line.number or 0))


def _is_dependence(line: Line) -> bool:
    return isinstance(line.formula, Not) and isinstance(line.formula.part, Independent)


def _subjects(line: Line) -> Iterable[str]:
    """The variables that a line is about, which those that are only given are not."""
    atom = line.formula.part if isinstance(line.formula, Not) else line.formula
    return atom.xs + atom.ys if isinstance(atom, Independent) else sorted(mentioned([atom]))


class _Growth:
    """Adds lines, each broken by a graph that satisfies the earlier ones, until they clash.

    The nearest come first, and of those the dependences last, as any other variable might explain one.
    """

    def __init__(self, requirements: Requirements, core: list[Line]) -> None:
        self.requirements, self.core = requirements, core
        self.problem = problem = requirements.problem
        self.tester = Tester(problem)
        self.pairs = list(requirements.inseparables())
        self.facts = problem.like and Facts(problem.like, problem.separation)
        suspects = [v for line in core for v in _subjects(line)]
        self.focus = set((problem.like and obstruction(problem, problem.like, suspects[:1])) or suspects)

    def conflict(self) -> list[Line]:
        lines = self._grown([] if self.facts else self.core, explicit=False)
        assert lines is not None
        closed = {line for closure in self.requirements.closures for line in closure.inseparables()}
        if not closed.isdisjoint(lines):
            self.focus = {v for line in lines for v in _subjects(line)}
            lines = self._grown([line for line in lines if line not in closed], explicit=True) or lines
        return lines

    def _grown(self, lines: list[Line], explicit: bool) -> list[Line] | None:
        rounds = 0
        while isinstance(found := self.tester.test(lines), Graph):
            self.focus.update(v for line in lines for v in _subjects(line))
            known = self.focus | mentioned(line.formula for line in lines)
            rounds += 1
            if explicit and (rounds > EXPLICIT_ROUNDS or len(known) > EXPLICIT_VARIABLES):
                return None
            lines = lines + self._nearest(self._broken(found, explicit), known)[: 8 + len(lines)]
        return self.tester.minimal(sorted(found, key=_is_dependence))

    def _nearest(self, batches: Iterable[Iterable[Line]], known: set[str]) -> list[Line]:
        """The nearest lines. A later batch is looked at only if they bring in new subjects."""
        distances: dict[Line, tuple[int, bool, int]] = {}
        for batch in batches:
            for line in batch:
                new = set(_subjects(line)) - self.focus
                distances[line] = len(new), _is_dependence(line), len(mentioned([line.formula]) - known)
            if distances and min(distances.values())[:2] == (0, False):
                break
        first = min(distances, key=distances.__getitem__)
        focus, least = self.focus.union(_subjects(first)), distances[first]
        nearest = (
            line for line, far in distances.items() if far == least and focus.issuperset(_subjects(line))
        )
        return sorted(nearest, key=lambda line: len(mentioned([line.formula])))

    def _broken(self, graph: Graph, explicit: bool) -> Iterator[Iterable[Line]]:
        """Batches of lines that the graph breaks, the cheapest to find first."""
        requirements, world, seen = self.requirements, World.of(graph, self.problem.separation), False

        def false(lines: Iterable[Line]) -> list[Line]:
            nonlocal seen
            found = [line for line in lines if not line.formula.value(world)]
            seen |= bool(found)
            return found

        pairs = [line for line in self.pairs if not explicit or line.source == SOURCE_GRAPH]
        among = [v for v in self.problem.frame.observed if v in self.focus]
        separations = (Line(f, SOURCE_GRAPH) for f in self.facts.separations(among)) if self.facts else ()
        inside = (line for line in pairs if self.focus.issuperset(line.formula.names()))
        yield false(chain((line for _, line in requirements.broken_formulas(graph)), inside, separations))
        if self.facts:
            yield false(Line(formula, SOURCE_GRAPH) for formula in self.facts.denied_by(graph, among))
        stated = [line for _, line in requirements.broken_statements(graph)]
        stated += (line for closure in requirements.closures for line in closure.broken(graph, explicit))
        yield stated
        yield false(line for line in pairs if not self.focus.isdisjoint(line.formula.names()))
        if not seen and not stated:
            demands = requirements.broken_demands(graph, explicit=True)
            yield false(pairs) or [line for _, line in islice(demands, 20)]
