"""Whether it matters how the lines of a file are read."""

from itertools import combinations

from sepsolve.clock import check_time
from sepsolve.graphs.classes import CHAIN
from sepsolve.graphs.edges import ARROW, LINE
from sepsolve.graphs.graph import Graph


def readings_agree(graph: Graph) -> bool:
    """Whether the graph is a chain graph with the separations of the DAGs that direct its lines."""
    if graph.latent or graph.selected or not CHAIN.check(graph):
        return False
    # Dor and Tarsi: remove, while there is one, a variable that can be last in such a DAG.
    around = {v: {w: step for step, w, _ in graph.steps[v]} for v in graph.variables}
    waiting = list(around)
    while waiting:
        check_time()
        near = around.get(v := waiting.pop())
        if near is None or ARROW in near.values():
            continue
        if all(b in around[a] for a, b in combinations(near, 2) if LINE in (near[a], near[b])):
            for w in around.pop(v):
                del around[w][v]
                waiting.append(w)
    return not around
