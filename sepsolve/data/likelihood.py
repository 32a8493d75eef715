"""The Gaussian likelihood of acyclic graphs of arrows and arcs.

It is a product over districts, the components of arcs. Each is maximised by residual iterative conditional
fitting (Drton, Eichler and Richardson 2009), which for a single variable is one regression.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import inf, log
from typing import NamedTuple

import numpy as np

from sepsolve.clock import check_time
from sepsolve.data.independence import Continuous
from sepsolve.data.tables import Floats
from sepsolve.graphs.edges import ARC, Edge
from sepsolve.theorems.order import components

TOLERANCE = 1e-12
SWEEPS = 2_000


class District(NamedTuple):
    """Its variables, and the edges with an arrowhead at one of them. Both are sorted."""

    members: tuple[str, ...]
    edges: tuple[Edge, ...]


class Maximum(NamedTuple):
    loss: float  # the log determinant of the covariances of the errors, at their best
    converged: bool


def districts(variables: Iterable[str], edges: Sequence[Edge]) -> list[District]:
    """Every arrowhead of the edges must be at one of the variables."""
    spouses: dict[str, list[str]] = {v: [] for v in sorted(variables)}
    into: dict[str, list[Edge]] = {v: [] for v in spouses}
    for found in edges:
        a, kind, b = found
        into[b].append(found)
        if kind == ARC:
            spouses[a].append(b)
            spouses[b].append(a)
    return [
        District(tuple(members), tuple(sorted(e for v in members for e in into[v])))
        for members in components(spouses)
    ]


class Likelihood:
    """With arcs it can have several peaks, so each district may be fitted from several `starts`."""

    def __init__(self, data: Continuous, variables: Sequence[str], starts: int = 1) -> None:
        self.data, self.starts = data, starts
        self.saturated = float(np.linalg.slogdet(self._correlation(variables))[1])
        self.maximum = cache(self._maximum)

    def chi_square(self, parts: Iterable[District]) -> float:
        return max(0, self.data.sample_size * (sum(self.maximum(d).loss for d in parts) - self.saturated))

    def penalised(self, district: District) -> float:
        """The district's share of BIC, up to a constant, where each edge is a free parameter."""
        n = self.data.sample_size
        return n * self.maximum(district).loss + log(n) * len(district.edges)

    def _correlation(self, variables: Sequence[str]) -> Floats:
        kept = [self.data.position[v] for v in variables]
        return self.data.correlation.take(kept, 0).take(kept, 1)

    def _maximum(self, district: District) -> Maximum:
        members, edges = district
        variables = list(dict.fromkeys([*members, *(a for a, _, _ in edges)]))
        correlation = self._correlation(variables)
        if len(members) == 1:
            return Maximum(-log(np.linalg.inv(correlation)[0, 0]), True)
        parents: list[list[int]] = [[] for _ in members]
        spouses: list[list[int]] = [[] for _ in members]
        for a, kind, b in edges:
            i, j = variables.index(a), variables.index(b)
            (spouses if kind == ARC else parents)[j].append(i)
            if kind == ARC:
                spouses[i].append(j)
        random = np.random.default_rng(0)
        found = []
        for start in range(self.starts):
            errors = np.eye(len(members), len(variables))
            for i, some in enumerate(parents):
                errors[i, some] = random.normal(size=len(some)) if start else 0
            found.append(_climb(correlation, parents, spouses, errors))
        best = min(found)
        return Maximum(best.loss, any(m.converged and m.loss < best.loss + 1e-8 for m in found))


def _climb(
    correlation: Floats, parents: list[list[int]], spouses: list[list[int]], errors: Floats
) -> Maximum:
    """Each row of `errors` is the error of one member, as a combination of the variables."""
    unit, omega, before = np.eye(len(correlation)), np.eye(len(errors)), inf
    for _ in range(SWEEPS):
        check_time()
        for i, (own, joined) in enumerate(zip(parents, spouses, strict=True)):
            omega[i, :], omega[:, i], omega[i, i] = 0, 0, 1
            inverse = np.linalg.inv(omega)[joined]
            regressors = np.vstack([unit[own], inverse @ errors])
            cross = regressors @ correlation
            # Where a pair has both an arrow and an arc, the regressors can be collinear.
            slopes = np.linalg.lstsq(cross @ regressors.T, cross[:, i], rcond=1e-13)[0]
            errors[i, own], shared = -slopes[: len(own)], slopes[len(own) :]
            omega[i, joined] = omega[joined, i] = shared
            omega[i, i] = 1 - slopes @ cross[:, i] + shared @ inverse[:, joined] @ shared
        spread = np.trace(np.linalg.solve(omega, errors @ correlation @ errors.T)) - len(errors)
        loss = float(np.linalg.slogdet(omega)[1] + spread)
        if before - loss < TOLERANCE:
            return Maximum(min(loss, before), True)
        before = loss
    return Maximum(before, False)
