"""How well a graph fits the data."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import log, pi
from typing import Any, NamedTuple

import numpy as np

from sepsolve.clock import check_time, time_limit
from sepsolve.data.independence import Continuous, Data
from sepsolve.data.likelihood import Likelihood, districts
from sepsolve.data.loading import as_data
from sepsolve.errors import note
from sepsolve.graphs.classes import ADMG, MAG
from sepsolve.graphs.edges import ARROW, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Independent
from sepsolve.questions import implied, separations_of


class Implied(NamedTuple):
    """`holm` is the p-value, adjusted for the number of tests. Both are None if the data are too few."""

    statement: Independent
    p: float | None
    holm: float | None


@dataclass(frozen=True)
class Score:
    """The maximum-likelihood fit of a linear Gaussian model. A lower BIC is better.

    `relative_bic` is BIC less that of a complete graph, and so does not depend on the units of the data.
    """

    chi_square: float
    df: int
    p: float | None  # None if the model constrains nothing
    bic: float
    relative_bic: float


@dataclass(frozen=True)
class Fit:
    """`no_score` says why there is no score, if there is none."""

    tests: tuple[Implied, ...]
    score: Score | None
    no_score: str | None = None


def fit(
    graph: object, data: Any, *, separation: str = "d", all: bool = False, timeout: float | None = None
) -> Fit:
    """Tests one implied independence for each separable pair, or `all`, and fits the linear model."""
    source = separations_of(graph)
    data = as_data(data, source.observed)
    with time_limit(timeout):
        tests = _tests(data, implied(source, separation, all=all))
        if not isinstance(data, Continuous):
            return Fit(tests, None, "the Gaussian fit needs continuous data; for ratings, see --test")
        if source.observed != source.variables:
            return Fit(tests, None, "the Gaussian fit needs a graph with no latent or selected variables")
        if not ADMG.check(source):
            return Fit(tests, None, "the Gaussian fit needs a graph of class dag, admg or mag")
        return Fit(tests, score(source, Likelihood(data, source.variables)))


def _tests(data: Data, statements: Iterable[Independent]) -> tuple[Implied, ...]:
    found = []
    for statement in statements:
        check_time()
        outcome = data.outcome(statement.xs[0], statement.ys[0], statement.given)
        found.append((statement, outcome.p if outcome else None))
    rising = sorted(p for _, p in found if p is not None)
    adjusted = accumulate((min(1, (len(rising) - i) * p) for i, p in enumerate(rising)), max)
    holm = dict(zip(rising, adjusted, strict=True))
    return tuple(Implied(statement, p, None if p is None else holm[p]) for statement, p in found)


def score(graph: Graph, likelihood: Likelihood) -> Score:
    from scipy.special import chdtrc

    data, parts, size = likelihood.data, districts(graph.variables, graph.edges), len(graph.variables)
    if stuck := [v for part in parts if not likelihood.maximum(part).converged for v in part.members]:
        note(f"the fit of {spell_all(stuck)} has not converged, so chi-square is an upper bound")
    n, chi_square, moments = data.sample_size, likelihood.chi_square(parts), size * (size + 1) // 2
    df = moments - _dimension(graph)
    variances = [data.deviations[data.position[v]] ** 2 * (n - 1) / n for v in graph.variables]
    complete = n * (size * log(2 * pi) + size + likelihood.saturated + sum(map(log, variances)))
    relative = chi_square - df * log(n)
    p = float(chdtrc(df, chi_square)) if df else None
    return Score(chi_square, df, p, complete + moments * log(n) + relative, relative)


def _dimension(graph: Graph) -> int:
    """The rank, at a random point, of the map from parameters to covariances. In a MAG none is redundant."""
    size, edges = len(graph.variables), graph.edges
    if MAG.check(graph):
        return size + len(edges)
    random, place = np.random.default_rng(0), {v: i for i, v in enumerate(graph.variables)}
    ends = [(place[a], kind, place[b]) for a, kind, b in edges]
    effects, omega = np.zeros((size, size)), np.zeros((size, size))
    for a, kind, b in ends:
        (effects if kind == ARROW else omega)[b, a] = random.uniform(0.5, 1) * random.choice([-1, 1])
    omega += omega.T
    omega += np.diag(np.abs(omega).sum(0) + random.uniform(0.5, 1, size))
    # Seen among the errors, a variance or an arc moves its own entry alone, and an arrow moves one row.
    with_errors = np.linalg.solve(np.eye(size) - effects, omega)
    constrained = np.triu(omega == 0)
    moves = []
    for a, kind, b in ends:
        if kind == ARROW:
            move = np.zeros((size, size))
            move[b] = move[:, b] = with_errors[a]
            moves.append(move[constrained])
    free = size + len(edges) - len(moves)
    return free + (int(np.linalg.matrix_rank(np.array(moves))) if constrained.any() else 0)
