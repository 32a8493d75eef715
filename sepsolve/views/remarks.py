"""What a reader might take an answer to mean, and should not."""

from sepsolve.graphs.edges import ARC, ARROW
from sepsolve.graphs.graph import Graph

FIT_MAY_DIFFER = (
    "The fit may still differ: with cycles, latents or correlated errors, "
    "a linear model can constrain more than its independences."
)


def fit_remark(*equivalent: Graph) -> list[str]:
    """For graphs that are Markov equivalent: a line of caution, or none."""
    return [FIT_MAY_DIFFER] * any(map(_constrains_more, equivalent))


def _constrains_more(graph: Graph) -> bool:
    cyclic = any(kind == ARROW and graph.rank[a] == graph.rank[b] for a, kind, b in graph.edges)
    return cyclic or ARC in graph.kinds or graph.observed != graph.variables
