"""Gaussian samples from a linear model, in floating point."""

from typing import Any

import numpy as np

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.edges import ARROW, BACK
from sepsolve.sem.exact import factors, matrix
from sepsolve.sem.model import LinearModel


def simulate(model: LinearModel, n: int, seed: int) -> Any:
    graph = model.graph
    if n < 0 or seed < 0:
        raise InputError("the sample size and the seed are whole numbers from 0 up")
    if n * len(graph.variables) > (limit := limits.SIMULATED_NUMBERS):
        raise InputError(f"{n:,} draws of {len(graph.variables):,} variables; the limit is {limit:,} numbers")
    try:
        with np.errstate(over="raise"):
            data = _draws(model, n, seed)
    except (OverflowError, FloatingPointError):
        raise InputError("the model's values grow too large for floating point") from None
    cases = np.empty((len(graph.observed), n))
    for row, v in zip(cases, graph.observed, strict=True):
        check_time()
        row[:] = data.pop(v)
    return cases.T


def _draws(model: LinearModel, n: int, seed: int) -> dict[str, Any]:
    graph, rng = model.graph, np.random.default_rng(seed)
    data = dict(zip(graph.variables, np.zeros((len(graph.variables), n)), strict=True))
    for v, pivot, below in factors(model.errors, graph.variables):
        check_time()
        shock = rng.normal(scale=float(pivot) ** 0.5, size=n)
        data[v] += shock
        for w, weight in below.items():
            data[w] += float(weight) * shock
    for members, inverse in model.blocks:
        check_time()
        for v in members:
            for parent in graph.neighbours(v, BACK):
                if parent not in members:
                    data[v] += float(model.values[parent, ARROW, v]) * data[parent]
        data.update(zip(members, _floats(inverse) @ np.array([data[v] for v in members]), strict=True))
    if graph.selected:  # what regression on them leaves is distributed as it is where they are all zero
        rows, selected = model.covariances_with(graph.selected), np.array([data[s] for s in graph.selected])
        inverse = matrix((rows[s].entries() for s in graph.selected), len(graph.selected)).inv()
        for v in graph.observed:
            data[v] -= _floats(rows[v] * inverse)[0] @ selected
    return data


def _floats(exact: Any) -> Any:
    return np.array([[float(entry) for entry in row] for row in exact.tolist()])
