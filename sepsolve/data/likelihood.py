"""The Gaussian likelihood of acyclic graphs of arrows and arcs.

It is a product over districts, the components of arcs. A district of one variable is one regression;
larger ones are fitted by iteration.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import inf, log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sepsolve.clock import check_time
from sepsolve.data.columns import Floats
from sepsolve.data.independence import Continuous
from sepsolve.graphs.edges import ARC, Edge
from sepsolve.theorems.order import components

if TYPE_CHECKING:
    from sepsolve.data.ricf import Flags

TOLERANCE = 1e-12  # iteration ends when a sweep gains less loss than this
ROUGH = 1e-3  # or, in a search, less chi-square than this
STARTS = 6
SWEEPS = 5_000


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
    """With arcs it can have several peaks, so a district is fitted from several starts, unless `rough`."""

    def __init__(self, data: Continuous, variables: Sequence[str], rough: bool = False) -> None:
        self.data, self.starts = data, 1 if rough else STARTS
        self.tolerance = ROUGH / data.sample_size if rough else TOLERANCE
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
        parents, spouses = np.zeros((2, len(members), len(variables)), bool)
        for a, kind, b in edges:
            i, j = variables.index(a), variables.index(b)
            if kind == ARC:
                spouses[i, j] = spouses[j, i] = True
            else:
                parents[j, i] = True
        starts = [np.eye(*parents.shape)]
        for seed in range(1, self.starts):
            starts.append(starts[0] + parents * np.random.default_rng(seed).normal(size=parents.shape))
        found = [_climb(correlation, parents, spouses, errors, self.tolerance) for errors in starts]
        best = min(found)
        return Maximum(best.loss, any(m.converged and m.loss < best.loss + 1e-8 for m in found))


def _climb(
    correlation: Floats, parents: "Flags", spouses: "Flags", errors: Floats, tolerance: float
) -> Maximum:
    from sepsolve.data.ricf import sweep

    omega, before = np.eye(len(errors)), inf
    for _ in range(SWEEPS):
        check_time()
        loss = sweep(correlation, parents, spouses, errors, omega)
        if before - loss < tolerance:
            return Maximum(min(loss, before), True)
        before = loss
    return Maximum(before, False)
