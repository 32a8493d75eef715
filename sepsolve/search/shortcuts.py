"""Choosing a route: a theorem where one applies, else the general one."""

from sepsolve.graphs.classes import CHAIN, DAG, MAG, SELECTION_MAG
from sepsolve.graphs.edges import ARC
from sepsolve.graphs.graph import Graph
from sepsolve.logic.problem import Problem
from sepsolve.search.narrow import NarrowRoute
from sepsolve.search.route import Route
from sepsolve.search.theorem_routes import ChainRoute, DagRoute, EmptyRoute, MagRoute, SourceRoute
from sepsolve.theorems.knowledge import DagClass, OutOfReach
from sepsolve.theorems.projection import projection
from sepsolve.theorems.translation import equivalent_dag, is_chain_graph, without_lines


def route_for(problem: Problem) -> Route:
    choose = _CHOICES.get(problem.graph_class.name)
    if choose is None or problem.like is None or problem.frame.latent or problem.only:
        return NarrowRoute(problem)
    if problem.lines and problem.graph_class.name != DAG.name:
        return NarrowRoute(problem)
    return choose(problem, problem.like) or NarrowRoute(problem)


def _for_dags(problem: Problem, like: Graph) -> Route | None:
    if (dags := DagClass.of(like)) is None:
        if (source := _maximal(like)) is None:
            return None
        dag = equivalent_dag(source)
        return _for_dags(problem, dag) if dag else EmptyRoute(problem)
    try:
        return DagRoute(problem, dags)
    except OutOfReach:
        return None


def _for_chain_graphs(problem: Problem, like: Graph) -> Route | None:
    source = _maximal(like)
    if source and ARC in source.kinds:
        source = equivalent_dag(source)
    return ChainRoute(problem, source) if source else None


def _for_mags(problem: Problem, like: Graph) -> Route | None:
    source = projection(like) or (equivalent_dag(like) if is_chain_graph(like) else None)
    if source is None:
        return None
    if problem.graph_class == SELECTION_MAG:
        return SourceRoute(problem, source)
    mag = without_lines(source)
    return MagRoute(problem, mag) if mag else EmptyRoute(problem)


def _maximal(graph: Graph) -> Graph | None:
    """An equivalent MAG or chain graph, if one is at hand."""
    return projection(graph) or (graph if is_chain_graph(graph) else None)


_CHOICES = {
    DAG.name: _for_dags,
    CHAIN.name: _for_chain_graphs,
    MAG.name: _for_mags,
    SELECTION_MAG.name: _for_mags,
}
