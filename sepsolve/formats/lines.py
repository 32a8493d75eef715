"""Whether it matters how the lines of a file are read."""

from sepsolve.graphs.classes import CHAIN
from sepsolve.graphs.edges import ARC, ARROW, LINE
from sepsolve.graphs.graph import Graph
from sepsolve.theorems.extension import peel
from sepsolve.theorems.partial import PartlyDirected


def readings_agree(graph: Graph) -> bool:
    """Whether the graph has the separations of the DAGs that direct its lines, and there are such DAGs."""
    pairs = {frozenset(e[::2]) for e in graph.edges}
    if graph.latent or graph.selected or ARC in graph.kinds or len(pairs) < len(graph.edges):
        return False
    arrows, lines = ([(a, b) for a, found, b in graph.edges if found == kind] for kind in (ARROW, LINE))
    stuck, order = peel(PartlyDirected(graph.variables, arrows, lines), graph.variables)
    if stuck:
        return False
    if CHAIN.check(graph):  # it has no complex but the DAG's colliders, or there would be no such DAG
        return True
    from sepsolve.search.equivalence import compare

    rank = {v: i for i, v in enumerate(order)}
    dag = graph.variant((a, ARROW, b) if rank[a] < rank[b] else (b, ARROW, a) for a, b in arrows + lines)
    return bool(compare(graph, dag))
