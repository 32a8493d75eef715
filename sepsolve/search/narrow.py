"""Problems whose lines leave most variables free, as a saved conflict does."""

from functools import cached_property

from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import MaxEdges, MaxParents
from sepsolve.logic.passage import Line
from sepsolve.search.route import Route
from sepsolve.search.sources import Marginals

MOST_LINES, LEAST_VARIABLES = 24, 10


class NarrowRoute(Route):
    """The general route, with two quicker ways to say whether there is any graph."""

    @cached_property
    def member(self) -> Graph | None:
        if self._marginals.without_source():
            return None
        if self._marginals.settles():
            return self._marginals.graph(self.problem.lines)
        return self.finder.find() if self._verdict is None else self._verdict[0]

    def conflict(self) -> list[Line]:
        from sepsolve.search.conflicts import in_order
        from sepsolve.search.tester import Tester

        if lines := self._marginals.conflict():
            return in_order(lines)
        return (
            in_order(Tester(self.problem).minimal(self._verdict[1])) if self._verdict else super().conflict()
        )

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

        if len(mentioned(formulas)) == size:
            return None
        found = Tester(problem).test(problem.lines)
        return (found, []) if isinstance(found, Graph) else (None, found)
