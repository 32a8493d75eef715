"""Finding the least cost, and the graphs that come near it."""

import logging
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import And
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.optimum.cells import Cell, CellRoute, Router
from sepsolve.search.optimum.cores import relax
from sepsolve.search.optimum.costs import Costs, exact
from sepsolve.search.optimum.standing import Standing
from sepsolve.search.requirements import Requirements
from sepsolve.search.route import Route

if TYPE_CHECKING:
    from sepsolve.search.optimum.branching import Branching

log = logging.getLogger("sepsolve")

FEW_LINES = 32  # soft lines; SAT settles these before the kernel has loaded
FEW_BROKEN = 40  # SAT needs a clash or more for each broken line, so it has no turn where there are more
FEW_CELLS = 24  # beyond these, SAT does better with one formula than with a problem for each cell
DENSE = 3  # soft lines for each pair; from here on few graphs tie, and branch and bound does better than SAT
FEW_VARIABLES = 8  # branch and bound settles a dense problem of this size with no help
WORK_OF_A_SOLVE = 25_000_000  # SAT gets one spell for this much of the local search's work


class Optimiser:
    """`hard` is the route for the hard lines alone. It must have a member."""

    def __init__(self, hard: Route, costs: Costs, router: Router, plain: bool, bound: int = 0) -> None:
        assert hard.member is not None
        self.hard, self.costs, self.router, self.plain = hard, costs, router, plain
        self.standing = Standing(costs, hard.member, bound)

    def settle(self) -> None:
        standing = self.standing
        solves = relax(self.hard.problem, standing, self.plain)
        if standing.settled:
            return
        if self._branching is None:
            for _ in solves:
                pass
            return
        faithful, turns = self._branching.translation.faithful, self._branching.turns(self._offer)
        for turn, work in enumerate(turns):
            if standing.settled:
                return
            if turn > 4 and (not faithful or (len(standing.broken) <= FEW_BROKEN and not self._small)):
                for _ in islice(solves, 1 + work // WORK_OF_A_SOLVE):
                    pass

    def route(self, slack: float, listed: dict[int, list[Graph]]) -> Route:
        """A route for the graphs that cost at most `slack` more than the best.

        `listed` keeps a graph of each cell, by the greatest cost, for later routes on the same problem.
        """
        costs, standing = self.costs, self.standing
        try:
            self.settle()
        except LimitReached as limit:
            least, most = map(costs.number, (standing.bound, standing.cost))
            raise LimitReached(str(limit), best_cost_at_least=least, best_cost_at_most=most) from None
        most = standing.cost + exact(slack) // costs.unit
        whole = self.hard.problem.narrowed(*costs.at_most(most))
        if self.plain or whole == self.hard.problem:
            return self.router(whole)
        return CellRoute(whole, self._cells(whole, most, listed), self.router, costs.about_separations)

    def without(self, edge: Edge) -> float:
        """Once settled: the extra cost of doing without the edge."""
        hard = self.router(self.hard.problem.narrowed(~HasEdge(edge)))
        if hard.member is None:
            return inf
        rival = Optimiser(hard, self.costs, self.router, self.plain, self.standing.cost)
        rival.settle()
        return self.costs.number(rival.standing.cost - self.standing.cost)

    @cached_property
    def _branching(self) -> "Branching | None":
        problem = self.hard.problem
        if self.plain or len(self.costs.lines) <= FEW_LINES or problem.like or problem.only:
            return None
        from sepsolve.search.optimum.branching import Branching
        from sepsolve.search.optimum.translation import translate

        if (translation := translate(problem, self.costs)) is None:
            return None
        log.info(
            "best graphs: local search, and branch and bound over class %s", translation.graph_class.name
        )
        return Branching(translation, self.standing)

    @property
    def _dense(self) -> bool:
        n = len(self.hard.problem.frame.observed)
        return len(self.costs.lines) >= DENSE * n * (n - 1) // 2

    @property
    def _small(self) -> bool:
        return self._dense and len(self.hard.problem.frame.variables) <= FEW_VARIABLES

    def _offer(self, graph: Graph) -> None:
        """A graph from the kernel. If it breaks a line that the kernel cannot test, SAT finds one nearby."""
        assert self._branching
        if self._branching.translation.faithful or self.hard.finder.requirements.met_by(graph):
            self.standing.offer(graph)
        else:
            self.hard.finder.prefer(graph.edges)
            self.standing.offer(self.hard.finder.find() or self.standing.graph)

    def _cells(self, whole: Problem, limit: int, listed: dict[int, list[Graph]]) -> Iterator[Cell]:
        """The graphs of `whole`, which cost up to `limit`, by the lines that they break."""
        if limit in listed:
            graphs = iter(listed[limit])
        elif self._dense and self._branching and self._branching.translation.faithful:
            graphs = self._branching.ways(limit)
        elif len(few := list(islice(self._ways(whole), FEW_CELLS + 1))) <= FEW_CELLS:
            graphs = iter(few)
        else:
            yield whole, self.standing.graph
            return
        met = []
        for graph in graphs:
            met.append(graph)
            yield self.costs.cell(self.hard.problem, graph), graph
        listed[limit] = met  # only now, so that a list that was cut short is never kept

    def _ways(self, whole: Problem) -> Iterator[Graph]:
        finder = Finder(Requirements(whole))
        graph: Graph | None = self.standing.graph
        while graph:
            yield graph
            another = Line(~And(tuple(self.costs.kept(self.costs.broken(graph)))))
            finder.watched.append(finder.state((another.formula, another)))
            graph = finder.find()
