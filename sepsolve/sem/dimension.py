"""Bounds on the dimension of the set of covariance matrices that a graph yields. Both are certain."""

from contextlib import suppress
from random import Random

from flint import nmod_mat

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARROW
from sepsolve.graphs.graph import Graph

PRIME = 2**61 - 1


def moments(graph: Graph) -> int:
    return len(graph.observed) * (len(graph.observed) + 1) // 2


def dimension_at_most(graph: Graph) -> int:
    """The parameters, less the scale of each hidden variable, and no more than the moments."""
    return min(len(graph.edges) + len(graph.observed), moments(graph))


def dimension_at_least(graph: Graph) -> int:
    """The rank of the Jacobian at a random point, modulo a prime. Chance can only lower it."""
    rng = Random(0)
    while True:
        with suppress(ZeroDivisionError):
            return _rank(graph, rng)


def _rank(graph: Graph, rng: Random) -> int:
    place, size = {v: i for i, v in enumerate(graph.variables)}, len(graph.variables)
    equations, errors = nmod_mat(size, size, PRIME), nmod_mat(size, size, PRIME)
    for i in range(size):
        equations[i, i], errors[i, i] = 1, rng.randrange(PRIME)
    parameters = [(place[a], kind == ARROW, place[b]) for a, kind, b in graph.edges]
    for a, is_arrow, b in parameters:
        if is_arrow:
            equations[b, a] = rng.randrange(PRIME)
        else:
            errors[a, b] = errors[b, a] = rng.randrange(PRIME)
    parameters += [(i, False, i) for i in range(size)]
    effects = equations.inv()
    sigma = effects * errors * effects.transpose()

    # A row of the Jacobian is the derivative of the variance of a random combination of observed variables.
    # That takes one row for each dimension, where the entries of the matrix would take far more.
    observed, count = set(graph.observed), dimension_at_most(graph)
    weights = [rng.randrange(PRIME) * (v in observed) for _ in range(count) for v in place]
    probes = nmod_mat(count, size, weights, PRIME)
    if graph.selected:
        picks = nmod_mat([[int(v == s) for v in place] for s in graph.selected], PRIME)
        cross = sigma * picks.transpose()
        probes -= probes * cross * (picks * cross).inv() * picks
    rows = []
    for of_errors, of_variables in zip((probes * effects).tolist(), (probes * sigma).tolist(), strict=True):
        check_time()
        rows += [(of_variables if is_arrow else of_errors)[a] * of_errors[b] for a, is_arrow, b in parameters]
    return int(nmod_mat(count, len(parameters), rows, PRIME).rank())
