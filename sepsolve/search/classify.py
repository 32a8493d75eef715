"""Which classes can express a graph's separations."""

from sepsolve.errors import LimitReached
from sepsolve.graphs.classes import CLASSES, GraphClass
from sepsolve.graphs.edges import LINE
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.logic.problem import assemble
from sepsolve.search.answers import Conflict
from sepsolve.search.shortcuts import route_for


def equivalent_in(graph_class: GraphClass, graph: Graph, separation: str) -> Graph | Conflict:
    problem = assemble(graph_class, separation, [], graph)
    if graph.observed == graph.variables and graph_class.check(graph):
        return graph
    route = route_for(problem)
    return route.member or Conflict(problem.stating(route.conflict()))


def classification(graph: Graph, separation: str) -> dict[str, Graph | Conflict]:
    """Sigma-separation leaves out the classes with lines."""
    check_separation(separation, graph.kinds)
    found: dict[str, Graph | Conflict] = {}
    try:
        for name, graph_class in CLASSES.items():
            if separation == "d" or LINE not in graph_class.kinds:
                found[name] = equivalent_in(graph_class, graph, separation)
    except LimitReached as limit:
        so_far = {name: "found" if answer else "impossible" for name, answer in found.items()}
        raise LimitReached(str(limit), **so_far) from None
    return found
