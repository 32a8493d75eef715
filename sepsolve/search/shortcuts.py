"""Choosing a route: a theorem where one applies, else the general one."""

from sepsolve.logic.problem import Problem
from sepsolve.search.route import Route


def route_for(problem: Problem) -> Route:
    return Route(problem)
