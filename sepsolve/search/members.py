"""The graphs that a pattern or a PAG stands for."""

from itertools import islice

from sepsolve.errors import InputError
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern
from sepsolve.logic.patterns import members, pattern_class
from sepsolve.logic.problem import assemble
from sepsolve.search.route import Route


def _route(pattern: Pattern) -> Route:
    return Route(assemble(pattern_class(pattern), "d", [members(pattern)], None))


def member_of(pattern: Pattern) -> Graph:
    """One of its graphs. A pattern that has none is refused, with the edges that clash."""
    route = _route(pattern)
    if route.member is None:
        clash = "; ".join(map(str, route.conflict()))
        raise InputError(
            f"no graph of {route.problem.setting} fits this {pattern.kind}; these clash: {clash}",
            pattern.source,
        )
    return Graph(route.member.edges, pattern.variables, attributes=pattern.attributes)


def representative(model: Graph | Pattern) -> Graph:
    """A graph with the separations that the model stands for."""
    if isinstance(model, Graph):
        return model
    member = member_of(model)
    if model.kind == "pag":  # a pdag's members are always equivalent
        from sepsolve.search.representatives import representatives

        if len(two := list(islice(representatives(_route(model)), 2))) > 1:
            cause = f"this PAG fixes no one set of separations: it fits both '{two[0]}' and '{two[1]}'"
            raise InputError(cause, model.source)
    return member
