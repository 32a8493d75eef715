"""What a reader might take an answer to mean, and should not."""

from sepsolve.graphs.edges import ARC
from sepsolve.graphs.graph import Graph
from sepsolve.logic.problem import Problem

FIT_MAY_DIFFER = (
    "The fit may still differ: with cycles, latents or correlated errors, "
    "a linear model can constrain more than its independences."
)


def fit_remark(*equivalent: Graph) -> list[str]:
    """For graphs that are Markov equivalent: a line of caution, or none."""
    return [FIT_MAY_DIFFER] * any(map(_constrains_more, equivalent))


def set_remark(problem: Problem) -> list[str]:
    """The same for the equivalents of a source graph, in a class whose graphs might need it."""
    if problem.like is None:
        return []
    risky = problem.graph_class.cyclic or ARC in problem.graph_class.kinds or problem.frame.latent
    return [FIT_MAY_DIFFER] if risky else fit_remark(problem.like)


def _constrains_more(graph: Graph) -> bool:
    return graph.cyclic or ARC in graph.kinds or graph.observed != graph.variables
