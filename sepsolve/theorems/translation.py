"""An equivalent graph in another class, where a theorem says whether there is one."""

from sepsolve.graphs.classes import CHAIN
from sepsolve.graphs.edges import LINE
from sepsolve.graphs.graph import Graph
from sepsolve.theorems.chains import largest_chain_graph
from sepsolve.theorems.colliders import same_colliders
from sepsolve.theorems.extension import extension
from sepsolve.theorems.marks import Marks
from sepsolve.theorems.partial import PartlyDirected
from sepsolve.theorems.projection import projection


def is_chain_graph(graph: Graph) -> bool:
    return not graph.latent and not graph.selected and bool(CHAIN.check(graph))


def equivalent_by_theorem(first: Graph, second: Graph) -> bool | None:
    """Whether two graphs on the same observed variables are equivalent, or None if no theorem says."""
    if (one := projection(first)) and (other := projection(second)):
        return same_colliders(Marks(one.variables, one.edges), Marks(other.variables, other.edges))
    if is_chain_graph(first) and is_chain_graph(second):
        return largest_chain_graph(first) == largest_chain_graph(second)
    return None


def equivalent_dag(graph: Graph) -> Graph | None:
    """None if there is none. Precondition: a MAG or a chain graph.

    All DAGs with its skeleton and unshielded colliders are equivalent, so it is enough to try one.
    """
    marks = Marks(graph.variables, graph.edges)
    arrows = {(a, b) for b in graph.variables for a in marks.unshielded(b)}
    lines = [(a, b) for a, _, b in graph.edges if (a, b) not in arrows and (b, a) not in arrows]
    edges = extension(PartlyDirected(graph.variables, arrows, lines))
    return dag if edges is not None and equivalent_by_theorem(graph, dag := graph.variant(edges)) else None


def without_lines(mag: Graph) -> Graph | None:
    """An equivalent MAG that has no lines. There is one if the lines form a chordal graph."""
    if LINE not in mag.kinds:
        return mag
    lines = [(a, b) for a, kind, b in mag.edges if kind == LINE]
    arrows = extension(PartlyDirected(mag.variables, (), lines))
    return None if arrows is None else mag.variant([*arrows, *(e for e in mag.edges if e[1] != LINE)])
