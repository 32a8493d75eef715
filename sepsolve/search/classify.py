"""Which classes can express a graph's separations."""

from sepsolve.errors import LimitReached
from sepsolve.graphs.classes import CLASSES, GraphClass
from sepsolve.graphs.edges import ARC, LINE
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.logic.problem import assemble
from sepsolve.search.answers import Conflict
from sepsolve.search.conflicts import local_conflict
from sepsolve.search.obstructions import Obstructions
from sepsolve.search.requirements import Requirements
from sepsolve.search.shortcuts import route_for


def equivalent_in(graph_class: GraphClass, graph: Graph, separation: str) -> Graph | Conflict:
    problem = assemble(graph_class, separation, [], graph)
    if graph.observed == graph.variables and graph_class.check(graph):
        return graph
    # With arcs for lines, the search over the whole graph is slow to fail, and it mostly does.
    unlikely = ARC in graph_class.kinds and not graph_class.maximal and LINE in graph.kinds
    if unlikely and (lines := local_conflict(Requirements(problem), Obstructions(problem, graph).small())):
        return Conflict(problem.stating(lines))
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
