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
from sepsolve.graphs.pattern import Pattern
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


def cpdag(graph: object) -> Pattern:
    """The pattern of a DAG's class: arrows where all equivalent DAGs agree, and circles elsewhere."""
    from sepsolve.theorems.cpdag import cpdag

    return cpdag(separations_of(graph))


def to_mag(graph: object) -> Graph:
    """The MAG on the observed variables. It has lines if the graph has lines or selected variables."""
    from sepsolve.theorems.projection import to_mag

    return to_mag(separations_of(graph))


def pag(graph: object) -> Pattern:
    """The marks that all MAGs share which have the separations of this acyclic graph or MAG."""
    from sepsolve.theorems.pag import pag

    return pag(separations_of(graph))


def largest_chain_graph(graph: object) -> Graph:
    """The equivalent chain graph with the most lines. Its arrows are those that all equivalent ones have."""
    from sepsolve.theorems.chains import largest_chain_graph

    return largest_chain_graph(separations_of(graph))


def minimal_complexes(graph: object) -> Iterator[tuple[str, ...]]:
    """Each path `a -> u -- ... -- w <- b` of a chain graph with no other edge among its variables, once."""
    from sepsolve.theorems.chains import minimal_complexes

    return minimal_complexes(separations_of(graph))
