"""Why a set is empty: a few lines that clash."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent, Inseparable
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.bystanders import is_dependence, only_statements
from sepsolve.search.demands import SOURCE_GRAPH
from sepsolve.search.finder import Finder
from sepsolve.search.obstructions import Facts, Obstructions
from sepsolve.search.paring import insists, long_conflict
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements
from sepsolve.search.sources import Marginals
from sepsolve.search.tester import Tester, mentioned

# An inseparable pair can stand for exponentially many dependences, so spelling it out has its limits.
EXPLICIT_ROUNDS, EXPLICIT_VARIABLES = 64, 10
PLACES, EFFORT_PER_PLACE = 12, 400_000
FEW_VARIABLES = 8  # up to here, growing a conflict always ends soon
EFFORT, EFFORT_FOR_STATEMENTS = 5_000_000, 150_000  # for growing one, before it is taken for a long one


def conflict(finder: Finder) -> list[Line]:
    """After the finder has failed: lines that no graph satisfies, none of which can be dropped."""
    problem, requirements = finder.problem, finder.requirements
    if lines := _denied_outright(problem) or Marginals(problem).conflict():
        return in_order(lines)
    core = finder.core()
    suspects, seeds = [v for line in core for v in _subjects(line)], core
    if source := problem.like:
        obstructions = Obstructions(problem, source)
        suspects, seeds = obstructions.nearest(suspects[:1]) or suspects, []
        places = chain(obstructions.around_paths(core), [suspects], obstructions.small())
        if found := local_conflict(requirements, places):
            return found
    effort = EFFORT_FOR_STATEMENTS if only_statements(problem) else EFFORT
    try:
        endless = len(problem.frame.variables) <= FEW_VARIABLES or (problem.like and insists())
        return _Growth(requirements, suspects, None if endless else effort).conflict(seeds)
    except OutOfEffort:
        return in_order(long_conflict(finder, core))


def _denied_outright(problem: Problem) -> list[Line]:
    """A statement of the problem, and its opposite as a fact about the source graph."""
    for line in problem.lines if problem.like else ():
        stated = isinstance(line.formula, Independent) or is_dependence(line)
        if stated and problem.like and not line.formula.holds(problem.like, problem.separation):
            return [line, Line(~line.formula, SOURCE_GRAPH)]
    return []


def local_conflict(requirements: Requirements, places: Iterable[list[str]]) -> list[Line]:
    """A conflict at the first of these places that yields one with little effort. Empty if none does."""
    for place in islice(places, PLACES):
        with suppress(OutOfEffort):
            return _Growth(requirements, place, EFFORT_PER_PLACE).conflict([])
    return []


def in_order(lines: list[Line]) -> list[Line]:
    def place(line: Line) -> tuple[str, int, bool, str]:
        return line.source or "", line.number or 0, not isinstance(line.formula, Inseparable), str(line)

    return sorted(lines, key=place)


def _subjects(line: Line) -> Iterable[str]:
    """The variables that a line is about, which those that are only given are not."""
    atom = line.formula.part if isinstance(line.formula, Not) else line.formula
    return atom.xs + atom.ys if isinstance(atom, Independent) else sorted(mentioned([atom]))


class _Growth:
    """Adds lines, each broken by a graph that satisfies the earlier ones, until they clash.

    The nearest come first, and of those the dependences last, as any other variable might explain one.
    """

    def __init__(self, requirements: Requirements, focus: Iterable[str], effort: int | None = None) -> None:
        self.requirements, self.focus = requirements, set(focus)
        self.problem = problem = requirements.problem
        self.tester = Tester(problem, effort)
        self.pairs = list(requirements.inseparables())
        self.facts = problem.like and Facts(problem.like, problem.separation)

    def conflict(self, seeds: list[Line]) -> list[Line]:
        """Empty if a graph turns up that breaks nothing."""
        lines = self._grown(seeds, explicit=False)
        closed = {line for closure in self.requirements.closures for line in closure.inseparables()}
        if not closed.isdisjoint(lines):
            self.focus = {v for line in lines for v in _subjects(line)}
            lines = self._grown([line for line in lines if line not in closed], explicit=True) or lines
        return in_order(lines)

    def _grown(self, lines: list[Line], explicit: bool) -> list[Line]:
        rounds = 0
        while isinstance(found := self.tester.test(lines), Graph):
            self.focus.update(v for line in lines for v in _subjects(line))
            known = self.focus | mentioned(line.formula for line in lines)
            rounds += 1
            if explicit and (rounds > EXPLICIT_ROUNDS or len(known) > EXPLICIT_VARIABLES):
                return []
            if not (nearest := self._nearest(self._broken(found, explicit), known)):
                return []
            lines = lines + nearest[: 2 if is_dependence(nearest[0]) and self.facts else 8 + len(lines)]
        return self.tester.minimal(sorted(found, key=is_dependence))

    def _nearest(self, batches: Iterable[Iterable[Line]], known: set[str]) -> list[Line]:
        """The nearest lines. A later batch is looked at only if they bring in new subjects."""
        distances: dict[Line, tuple[int, bool, int, int]] = {}
        for batch in batches:
            for line in batch:
                subjects, widening = set(_subjects(line)), len(mentioned([line.formula]) - known)
                distances[line] = (
                    len(subjects - known),
                    is_dependence(line),
                    len(subjects - self.focus),
                    widening,
                )
            if distances and min(distances.values())[:3] == (0, False, 0):
                break
        if not distances:
            return []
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
