"""Why a set is empty: a few lines that clash."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from sepsolve.errors import Note
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent, Inseparable
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.deductions import excluded
from sepsolve.search.demands import SOURCE_GRAPH
from sepsolve.search.finder import Finder
from sepsolve.search.obstructions import Facts, Obstructions
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements
from sepsolve.search.sources import Marginals
from sepsolve.search.tester import Tester, mentioned
from sepsolve.shrinking import shrink

# An inseparable pair can stand for exponentially many dependences, so spelling it out has its limits.
EXPLICIT_ROUNDS, EXPLICIT_VARIABLES = 64, 10
PLACES, EFFORT_PER_PLACE = 12, 400_000
# A conflict that must dismiss every variable as a go-between can be out of the solver's reach to shrink.
EFFORT = 3_000_000
UNSURE = "the conflict is impossible, but too hard to shrink in full: some of its lines may not be needed"


def conflict(finder: Finder) -> list[Line]:
    """After the finder has failed: lines that no graph satisfies, none of which can be dropped."""
    if lines := Marginals(finder.problem).conflict():
        return in_order(lines)
    requirements, core = finder.requirements, finder.core()
    suspects = [v for line in core for v in _subjects(line)]
    if source := finder.problem.like:
        obstructions = Obstructions(finder.problem, source)
        nearest = obstructions.nearest(suspects[:1]) or suspects
        found = local_conflict(requirements, chain([nearest], obstructions.small()))
        return found or _Growth(requirements, nearest).conflict([])
    if requirements.demands or not _is_cut_off(finder.problem, core, finder.edges):
        return _Growth(requirements, suspects).conflict(core)
    with suppress(OutOfEffort):
        return _Growth(requirements, suspects, EFFORT).conflict(core)
    lines = _cut_off(requirements, core)
    with suppress(OutOfEffort):
        return in_order(Tester(finder.problem, EFFORT).minimal(lines))
    warnings.warn(UNSURE, Note, stacklevel=2)
    return in_order(lines)


def local_conflict(requirements: Requirements, places: Iterable[list[str]]) -> list[Line]:
    """A conflict at the first of these places that yields one with little effort. Empty if none does."""
    for place in islice(places, PLACES):
        with suppress(OutOfEffort):
            return _Growth(requirements, place, EFFORT_PER_PLACE).conflict([])
    return []


def _is_cut_off(problem: Problem, core: list[Line], edges: Iterable[Edge]) -> bool:
    """Whether a dependence fails even with all these edges."""
    world = World.of(problem.frame.variant(edges), problem.separation)
    return any(_is_dependence(line) and not line.formula.value(world) for line in core)


def _cut_off(requirements: Requirements, core: list[Line]) -> list[Line]:
    """A dependence, and enough lines to rule out an edge on each walk that it could use."""
    problem, statements = requirements.problem, requirements.statements
    edges = problem.graph_class.edges_among(problem.frame.variables)
    reasons = chain(statements.rest, *(excluded(statements, edge) for edge in edges))
    lines = list(dict.fromkeys(line for _, line in reasons))
    lines.sort(key=lambda line: (not _is_dependence(line), -len(mentioned([line.formula]))))

    def still(fewer: list[Line]) -> bool:
        kept = [line for line in core if line in fewer]
        return _is_cut_off(problem, kept, Requirements(problem.stating(fewer)).candidates())

    return shrink(list(dict.fromkeys([*lines, *core])), still)


def in_order(lines: list[Line]) -> list[Line]:
    def place(line: Line) -> tuple[str, int, bool, str]:
        return line.source or "", line.number or 0, not isinstance(line.formula, Inseparable), str(line)

    return sorted(lines, key=place)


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
            lines = lines + nearest[: 2 if _is_dependence(nearest[0]) and self.facts else 8 + len(lines)]
        return self.tester.minimal(sorted(found, key=_is_dependence))

    def _nearest(self, batches: Iterable[Iterable[Line]], known: set[str]) -> list[Line]:
        """The nearest lines. A later batch is looked at only if they bring in new subjects."""
        distances: dict[Line, tuple[int, bool, int, int]] = {}
        for batch in batches:
            for line in batch:
                subjects, widening = set(_subjects(line)), len(mentioned([line.formula]) - known)
                distances[line] = (
                    len(subjects - known),
                    _is_dependence(line),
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
