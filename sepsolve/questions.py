"""Questions about given graphs. Each takes a graph in any form that `as_graph` reads, or a pattern."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sepsolve.clock import time_limit
from sepsolve.formats.objects import as_graph, as_model
from sepsolve.graphs import separators
from sepsolve.graphs.classes import Membership, class_named
from sepsolve.graphs.edges import Names
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.implied import every_separation, one_for_each_pair
from sepsolve.graphs.separators import Separator
from sepsolve.logic.atoms import Independent

if TYPE_CHECKING:
    from sepsolve.search.equivalence import Equivalence


def separations_of(thing: object) -> Graph:
    """The graph itself, or a member of a pattern."""
    if isinstance(model := as_model(thing), Graph):
        return model
    from sepsolve.search.members import representative

    return representative(model)


def in_class(graph: object, name: str) -> Membership:
    """True if the graph lies in the class. If not, `.rule` and `.edges` say why."""
    return class_named(name).check(as_graph(graph))


def equivalent(
    first: object, second: object, separation: str = "d", *, timeout: float | None = None, plain: bool = False
) -> "Equivalence":
    """True if the graphs have the same separations of their observed variables. If not, `.witness` is one."""
    from sepsolve.search.equivalence import compare

    with time_limit(timeout):
        return compare(separations_of(first), separations_of(second), separation, plain)


def implied(graph: object, separation: str = "d", *, all: bool = False) -> Iterator[Independent]:
    """One separation for each pair that has any; with `all`, every separation of single variables."""
    triples = (every_separation if all else one_for_each_pair)(separations_of(graph), separation)
    return (Independent((x,), (y,), given) for x, y, given in triples)


def minimal_separators(graph: object, x: Names, y: Names, separation: str = "d") -> Iterator[Separator]:
    """Every set that separates x and y and from which nothing can be dropped."""
    return separators.minimal_separators(separations_of(graph), x, y, separation)


def minimal_separator(graph: object, x: Names, y: Names, separation: str = "d") -> Separator | None:
    """One minimal separator, or None if no set separates x and y."""
    return separators.minimal_separator(separations_of(graph), x, y, separation)


def minimum_separator(graph: object, x: Names, y: Names, separation: str = "d") -> Separator | None:
    """A separator with the fewest variables, or None if no set separates x and y."""
    return separators.minimum_separator(separations_of(graph), x, y, separation)
