"""Problems whose lines leave most variables free, as a saved conflict does."""

from contextlib import suppress
from functools import cached_property

from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import MaxEdges, MaxParents
from sepsolve.logic.passage import Line
from sepsolve.search.bystanders import actors
from sepsolve.search.finder import Finder
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.route import Route
from sepsolve.search.sources import Marginals

MOST_LINES, LEAST_VARIABLES = 24, 10
LINES_PER_VARIABLE = 8  # with more, bystanders are rare
EFFORT = 5_000_000  # for windows


class NarrowRoute(Route):
    """The general route, with three quicker ways to say whether there is any graph."""

    @cached_property
    def member(self) -> Graph | None:
        if self._marginals.without_source():
            return None
        if self._marginals.settles():
            return self._marginals.graph(self.problem.lines)
        return self._deciding.find() if self._verdict is None else self._verdict[0]

    def conflict(self) -> list[Line]:
        from sepsolve.search.conflicts import conflict, in_order
        from sepsolve.search.tester import Tester

        if lines := self._marginals.conflict():
            return in_order(lines)
        if self._verdict:
            with suppress(OutOfEffort):
                return in_order(Tester(self.problem, EFFORT).minimal(self._verdict[1]))
            self._deciding.find()
        return conflict(self._deciding)

    @cached_property
    def _deciding(self) -> Finder:
        problem, size = self.problem, len(self.problem.frame.variables)
        if size < LEAST_VARIABLES or len(problem.lines) > LINES_PER_VARIABLE * size:
            return self.finder
        from sepsolve.search.paring import lean_finder

        return lean_finder(problem) if 2 * len(actors(problem)) < size else self.finder

    @cached_property
    def _marginals(self) -> Marginals:
        return Marginals(self.problem)

    @cached_property
    def _verdict(self) -> tuple[Graph | None, list[Line]] | None:
        """If a window pays: a graph, or lines that clash."""
        problem, size = self.problem, len(self.problem.frame.variables)
        if problem.like or problem.only or len(problem.lines) > MOST_LINES or size < LEAST_VARIABLES:
            return None
        formulas = [line.formula for line in problem.lines]
        if any(isinstance(formula, MaxEdges | MaxParents) for formula in formulas):  # detours evade these
            return None
        from sepsolve.search.tester import Tester, mentioned

        if len(named := mentioned(formulas)) == size or len(named) > len(actors(problem)) + LEAST_VARIABLES:
            return None
        try:
            found = Tester(problem, EFFORT).test(problem.lines)
        except OutOfEffort:
            return None
        return (found, []) if isinstance(found, Graph) else (None, found)
