"""The trek rule: in an acyclic graph, a covariance is a sum over the paths that have no collider."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.edges import ARROW, BACK, Edge, edge
from sepsolve.graphs.graph import Graph, check_statement
from sepsolve.graphs.walks import Walk
from sepsolve.sem.diagrams import partners
from sepsolve.sem.exact import fraction
from sepsolve.sem.model import LinearModel


class Trek(NamedTuple):
    """`value` is the product of the edges' values, times the variance of the `source` if there is one."""

    walk: Walk
    source: str | None
    value: Fraction


def treks(model: LinearModel, x: str, y: str) -> Iterator[Trek]:
    graph = model.graph
    check_statement([x], [y], ())
    graph.check_observed(v for v in (x, y) if v not in graph.latent)
    if graph.cyclic or graph.selected:
        raise InputError("the trek rule needs a graph with no directed cycle and no selected variable")

    @cache
    def variance(v: str) -> Fraction:
        return model.covariance(v)[v, v]

    def weighed(steps: tuple[Edge, ...]) -> Trek:
        turn = next((step for step in steps if step[1] != BACK), (y, ARROW, y))
        source = turn[0] if turn[1] == ARROW else None
        value = prod(fraction(model.values[edge(*step)]) for step in steps)
        return Trek(Walk(steps), source, Fraction(value) * (1 if source is None else variance(source)))

    return map(weighed, _paths(graph, x, y))


def _paths(graph: Graph, x: str, y: str) -> Iterator[tuple[Edge, ...]]:
    """Up from x against arrows, over at most one other edge, then down to y, with no variable twice."""
    path: list[Edge] = []
    visited = {x}
    stack = [_onward(graph, x, y, visited, climbing=True)]
    while stack:
        check_time()
        if (step := next(stack[-1], None)) is None:
            stack.pop()
            if path:
                visited.remove(path.pop()[2])
        elif step[2] == y:
            yield (*path, step)
        else:
            path.append(step)
            visited.add(step[2])
            stack.append(_onward(graph, step[2], y, visited, climbing=step[1] == BACK))


def _onward(graph: Graph, v: str, y: str, visited: set[str], climbing: bool) -> Iterator[Edge]:
    """The steps from v after which y can still be reached, so that no branch of the search is wasted."""

    def spread(start: list[str], direction: str) -> set[str]:
        queue = [w for w in start if w not in visited]
        seen = set(queue)
        for w in queue:
            fresh = [u for u in graph.neighbours(w, direction) if u not in seen and u not in visited]
            queue += fresh
            seen.update(fresh)
        return seen

    down = spread([y], BACK)
    tops = [*down, *(w for u in down for w in partners(graph, u))]
    up = spread(tops, ARROW) if climbing else set()
    steps = [(v, step, w) for step, w, _ in graph.steps[v] if climbing or step == ARROW]
    return iter([s for s in steps if s[2] in (up if s[1] == BACK else down)])
