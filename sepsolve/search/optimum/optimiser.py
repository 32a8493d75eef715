"""Finding the least cost, and the ways in which graphs come near it."""

from collections.abc import Iterator
from math import inf

from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import And
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.optimum.cells import CellRoute, Router
from sepsolve.search.optimum.cores import relax
from sepsolve.search.optimum.costs import Costs, exact
from sepsolve.search.optimum.standing import Standing
from sepsolve.search.requirements import Requirements
from sepsolve.search.route import Route

FEW_CELLS = 24


class Optimiser:
    """`hard` is the route for the hard lines alone. It must have a member."""

    def __init__(self, hard: Route, costs: Costs, router: Router, plain: bool, bound: int = 0) -> None:
        assert hard.member is not None
        self.hard, self.costs, self.router, self.plain = hard, costs, router, plain
        self.standing = Standing(costs, hard.member, bound)

    def settle(self) -> None:
        if not self.standing.settled:
            for _ in relax(self.hard.finder, self.standing):
                pass

    def route(self, slack: float) -> Route:
        """A route for the graphs that cost at most `slack` more than the best."""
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
        return CellRoute(whole, self._cells(whole), self.router, costs.about_separations)

    def _cells(self, whole: Problem) -> Iterator[tuple[Problem, Graph]]:
        graphs = self.cells(whole)
        if graphs is None:
            yield whole, self.standing.graph
        else:
            yield from ((self.costs.cell(self.hard.problem, graph), graph) for graph in graphs)

    def cells(self, whole: Problem) -> Iterator[Graph] | None:
        """A graph for each way to break lines within the problem; None if one formula serves better."""
        costs = self.costs
        finder = Finder(Requirements(whole))
        found = [self.standing.graph]
        while len(found) <= FEW_CELLS:
            another = Line(~And(tuple(costs.kept(costs.broken(found[-1])))))
            finder.watched.append(finder.state((another.formula, another)))
            if (graph := finder.find()) is None:
                return iter(found)
            found.append(graph)
        return None

    def without(self, edge: Edge) -> float:
        """Once settled: the extra cost of doing without the edge."""
        hard = self.router(self.hard.problem.narrowed(~HasEdge(edge)))
        if hard.member is None:
            return inf
        rival = Optimiser(hard, self.costs, self.router, self.plain, self.standing.cost)
        rival.settle()
        return self.costs.number(rival.standing.cost - self.standing.cost)
