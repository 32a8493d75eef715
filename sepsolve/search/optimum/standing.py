"""The best graph so far, and what no graph can beat."""

from dataclasses import dataclass

from sepsolve.display import Displayed
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.passage import Line
from sepsolve.search.optimum.costs import Costs


@dataclass(frozen=True)
class Best(Displayed):
    """A graph that obeys the hard lines, and the soft lines it breaks. None costs less than `lower_bound`.

    `edge_costs`, if asked for, holds the extra cost of doing without each edge: infinite if no graph can.
    """

    graph: Graph
    cost: float
    lower_bound: float
    optimal: bool
    broken: tuple[Line, ...]
    edge_costs: dict[Edge, float] | None = None

    def __str__(self) -> str:
        proof = (
            "optimal" if self.optimal else f"not proved optimal; no graph costs less than {self.lower_bound}"
        )
        return f"cost {self.cost} ({proof}): {self.graph}"


class Standing:
    """Searches offer their graphs and bounds here, so that a time limit loses neither."""

    def __init__(self, costs: Costs, graph: Graph, bound: int = 0) -> None:
        self.costs, self.bound = costs, bound
        self.take(graph)

    @property
    def settled(self) -> bool:
        return self.bound >= self.cost

    def take(self, graph: Graph) -> None:
        broken = self.costs.broken(graph)
        self.graph, self.broken, self.cost = graph, broken, self.costs.total(broken)

    def offer(self, graph: Graph) -> None:
        """The graph must obey the hard lines."""
        if self.costs.total(self.costs.broken(graph)) < self.cost:
            self.take(graph)

    def prove(self, bound: int) -> None:
        """No graph costs less than this, unless it costs as much as the best so far."""
        self.bound = max(self.bound, min(bound, self.cost))

    def best(self, edge_costs: dict[Edge, float] | None = None) -> Best:
        costs = self.costs
        broken = tuple(costs.lines[position] for position in self.broken)
        return Best(
            self.graph, costs.number(self.cost), costs.number(self.bound), self.settled, broken, edge_costs
        )
