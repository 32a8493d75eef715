"""Keeping only the graphs with the fewest edges."""

from sepsolve.logic.atoms import MaxEdges
from sepsolve.logic.problem import Problem
from sepsolve.search.route import Route


def sparsest(route: Route) -> Problem:
    problem, graph = route.problem, route.member
    if graph is None or (problem.like and problem.maximal):  # there, equivalent graphs share a skeleton
        return problem
    while graph.edges and (sparser := route.find(MaxEdges(len(graph.edges) - 1))):
        graph = sparser
    return problem.narrowed(MaxEdges(len(graph.edges)))
