"""The graphs that a pattern or a PAG stands for."""

from collections.abc import Iterable
from itertools import islice
from typing import NoReturn

from sepsolve.errors import InputError
from sepsolve.graphs.edges import spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import HEAD, Pattern
from sepsolve.logic.patterns import members, pattern_class
from sepsolve.logic.problem import assemble
from sepsolve.search.route import Route
from sepsolve.theorems.extension import clash, extension
from sepsolve.theorems.partial import PartlyDirected
from sepsolve.theorems.patterns import completed


def _route(pattern: Pattern) -> Route:
    return Route(assemble(pattern_class(pattern), "d", [members(pattern)], None))


def member_of(pattern: Pattern) -> Graph:
    """One of its graphs. A pattern that has none is refused, with the edges that clash."""
    if pattern.has_one_model:
        arrows = [
            (a, b) if at_b == HEAD else (b, a) for a, at_a, at_b, b in pattern.links if HEAD in (at_a, at_b)
        ]
        lines = [(a, b) for a, at_a, at_b, b in pattern.links if HEAD not in (at_a, at_b)]
        partial = PartlyDirected(pattern.variables, arrows, lines)
        if (edges := extension(partial)) is None:
            _refuse(pattern, map(spell_edge, clash(partial)))
    else:
        route = _route(pattern)
        edges = route.member.edges if route.member else _refuse(pattern, map(str, route.conflict()))
    return Graph(edges, pattern.variables, attributes=pattern.attributes)


def _refuse(pattern: Pattern, clashing: Iterable[str]) -> NoReturn:
    rule = "with no cycle and no new unshielded collider" if pattern.kind == "pdag" else "with its marks"
    cause = f"no graph of class {pattern_class(pattern).name} fits this {pattern.kind} {rule}"
    raise InputError(f"{cause}; these clash: {'; '.join(clashing)}", pattern.source)


def representative(model: Graph | Pattern) -> Graph:
    """A graph with the separations that the model stands for."""
    if isinstance(model, Graph):
        return model
    if model.kind == "pag" and (mag := completed(model)):
        return mag
    member = member_of(model)
    if not model.has_one_model:
        from sepsolve.search.representatives import representatives

        if len(two := list(islice(representatives(_route(model)), 2))) > 1:
            cause = (
                f"this {model.kind} fixes no one set of separations: it fits both '{two[0]}' and '{two[1]}'"
            )
            raise InputError(cause, model.source)
    return member
