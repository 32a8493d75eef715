"""One graph for each equivalence class in a set."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sepsolve.clock import check_time
from sepsolve.encode.agreement import agreement
from sepsolve.graphs.blankets import inseparable_pairs
from sepsolve.graphs.graph import Graph
from sepsolve.logic.problem import Problem
from sepsolve.search.compiler import Piece
from sepsolve.search.equivalence import compare
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.search.route import Route, beyond_anchors
from sepsolve.search.triples import triples
from sepsolve.theorems.basis import all_have_basis

FEW_VARIABLES = 7  # up to here, splitting by every statement is quicker than peeling off a class at a time


def representatives(route: Route) -> Iterator[Graph]:
    problem = route.problem
    if problem.like:
        yield from filter(None, [route.member])
        return
    earlier: dict[object, list[Graph]] = {}
    last: list[Graph] = []
    for graphs in route.over_pieces(lambda piece: list(_within(piece, problem))):
        for graph in last:
            earlier.setdefault(_skeleton(graph, problem), []).append(graph)
        last = []
        for graph in graphs:
            rivals = earlier.get(_skeleton(graph, problem), []) if earlier else []
            if not any(compare(graph, rival, problem.separation) for rival in rivals):
                last.append(graph)
                yield graph


def _skeleton(graph: Graph, problem: Problem) -> object:
    return tuple(inseparable_pairs(graph.under(problem.separation), graph.observed))


def _within(piece: Piece, problem: Problem) -> Iterator[Graph]:
    diagrams, observed = piece.diagrams, problem.frame.observed

    def pick(cell: Any) -> Graph:
        return problem.frame.variant([*piece.fixed, *diagrams.pick(cell)])

    if len(observed) <= FEW_VARIABLES:
        yield from map(pick, _cells(piece, observed))
        return
    while (left := diagrams.allowed) != diagrams.false:
        yield (graph := pick(left))
        world = piece.world.with_edges(piece.world.edges)  # its walks hold only for what is allowed meanwhile
        for value in agreement(world, graph):
            diagrams.require(value)
        if not all_have_basis(problem.graph_class, problem.frame, problem.separation):
            finder = Finder(Requirements(replace(problem, like=graph)))
            diagrams.require(
                diagrams.all(~there for edge, there in world.edges.items() if edge not in finder.edges)
            )
            for fact in beyond_anchors(finder):
                diagrams.require(fact.value(world))
        diagrams.allowed = left & ~diagrams.allowed


def _cells(piece: Piece, observed: tuple[str, ...]) -> Iterator[Any]:
    """The largest sets of graphs that agree on every statement."""
    connections = (piece.world.connected([x], [y], given) for x, y, given in triples(observed))
    statements = list(dict.fromkeys(connections))
    todo = [(piece.diagrams.allowed, 0)]
    while todo:
        check_time()
        cell, start = todo.pop()
        for position in range(start, len(statements)):
            half = cell & statements[position]
            if half != cell and half != piece.diagrams.false:
                todo.append((cell ^ half, position + 1))
                cell = half
        yield cell
