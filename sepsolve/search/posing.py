"""From what a user gave to one problem: the class, the separation rule, and what patterns stand for."""

import warnings
from collections.abc import Sequence

from sepsolve.errors import InputError, Note
from sepsolve.graphs.classes import DAG, MAG, PATH_DIAGRAM, SELECTION_MAG, GraphClass, class_named, class_of
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern
from sepsolve.logic import patterns
from sepsolve.logic.passage import Passage, agreed
from sepsolve.logic.problem import Problem, assemble
from sepsolve.search.members import member_of, representative
from sepsolve.search.shortcuts import route_for
from sepsolve.theorems.patterns import completed


def pose(
    class_name: str | None, separation: str | None, passages: Sequence[Passage], like: Graph | Pattern | None
) -> Problem:
    class_name = _chosen("class", class_name, [passage.graph_class for passage in passages])
    separation = _chosen("separation", separation, [passage.separation for passage in passages]) or "d"
    graph_class = class_named(class_name) if class_name else None
    if isinstance(like, Pattern):
        own = patterns.pattern_class(like)
        if graph_class not in (None, own):
            return assemble(graph_class or own, separation, passages, representative(like))
        if like.kind == "pag" and (mag := completed(like)):  # its members are just one class
            return assemble(own, separation, passages, mag)
        member = member_of(like)
        if like.has_one_model:
            return assemble(own, separation, [patterns.marks(like), *passages], member)
        return assemble(own, separation, [patterns.members(like), *passages], None)
    return assemble(
        graph_class or (_own_class(like, separation) if like else DAG), separation, passages, like
    )


def _chosen(what: str, argument: str | None, stated: list[str | None]) -> str | None:
    if argument is None:
        return agreed(what, stated)
    for other in dict.fromkeys(stated):
        if other not in (None, argument):
            warnings.warn(f"{what} {argument} is used in place of the stated {other}", Note, stacklevel=2)
    return argument


def _own_class(graph: Graph, separation: str) -> GraphClass:
    if graph.observed == graph.variables:
        found = class_of(graph)
    else:
        tried = (MAG, PATH_DIAGRAM) if separation == "sigma" else (MAG, SELECTION_MAG, PATH_DIAGRAM)
        found = next((c for c in tried if route_for(assemble(c, separation, [], graph)).member), None)
    if found is None:
        raise InputError("the source graph fits no class, so name the class to search (--class)")
    return found
