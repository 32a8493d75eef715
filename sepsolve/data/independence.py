"""Tests of conditional independence: Fisher's z, G², or the user's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import atanh, erfc, inf, log, log1p, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sepsolve.data.columns import Floats
from sepsolve.errors import InputError
from sepsolve.graphs.edges import Names, names
from sepsolve.graphs.graph import Graph, check_statement
from sepsolve.logic.atoms import Independent

ROWS_PER_DEGREE = 5  # with fewer rows for each degree of freedom, G² is far from chi-square
Codes = NDArray[np.intp]


class Outcome(NamedTuple):
    """`evidence` is the log Bayes factor for a dependence, as BIC approximates it, if that is known."""

    p: float
    evidence: float | None


class Data(ABC):
    """Some variables, and a way to test their independences."""

    method: str

    def __init__(self, variables: Names, sample_size: int | None, source: str | None = None) -> None:
        self.frame = Graph(variables=variables)
        self.variables, self.sample_size, self.source = self.frame.variables, sample_size, source
        self.position = {v: i for i, v in enumerate(self.variables)}

    @abstractmethod
    def outcome(self, x: str, y: str, given: Sequence[str]) -> Outcome | None:
        """None if the data are too few for this test. The names are not checked."""

    def p_value(self, x: str, y: str, given: Names = ()) -> float | None:
        """Of the hypothesis `x _||_ y | given`. None if the data are too few to test it."""
        x, y, given = str(x), str(y), names(given)
        check_statement([x], [y], given)
        self.frame.check_observed([x, y, *given])
        outcome = self.outcome(x, y, given)
        return outcome.p if outcome else None

    def __repr__(self) -> str:
        rows = f", {self.sample_size:,} cases" if self.sample_size else ""
        return f"<Data: {len(self.variables)} variables{rows}, {self.method}>"


def _evidence(deviance: float, freedom: int, sample_size: int) -> float:
    return (deviance - freedom * log(sample_size)) / 2


class Continuous(Data):
    """`covariance` is positive definite, and was divided by the sample size less one."""

    method = "Fisher's z"
    sample_size: int

    def __init__(self, variables: Names, covariance: Floats, sample_size: int, source: str | None) -> None:
        super().__init__(variables, sample_size, source)
        self.deviations = np.sqrt(covariance.diagonal())
        self.correlation = covariance / self.deviations / self.deviations[:, None]

    def outcome(self, x: str, y: str, given: Sequence[str]) -> Outcome:
        kept = [self.position[v] for v in (x, y, *given)]
        if given:
            precision = np.linalg.inv(self.correlation.take(kept, 0).take(kept, 1))
            r = float(precision[0, 1]) / sqrt(precision[0, 0] * precision[1, 1])
        else:
            r = float(self.correlation[kept[0], kept[1]])
        n = self.sample_size
        z = atanh(abs(r)) * sqrt(n - len(given) - 3)
        return Outcome(erfc(z / sqrt(2)), _evidence(-n * log1p(-r * r), 1, n))


class Discrete(Data):
    """Within each combination of the given values, only the levels that occur count as free."""

    method = "G²"
    sample_size: int

    def __init__(self, variables: Names, values: Floats, source: str | None) -> None:
        super().__init__(variables, values.shape[1], source)
        self.codes = dict(zip(self.variables, map(_renumbered, values), strict=True))
        self.levels = {v: int(codes.max()) + 1 for v, codes in self.codes.items()}

    def outcome(self, x: str, y: str, given: Sequence[str]) -> Outcome | None:
        from scipy.special import chdtrc, xlogy

        stratum, strata = np.zeros(self.sample_size, np.intp), 1
        for v in given:
            stratum, strata = stratum * self.levels[v] + self.codes[v], strata * self.levels[v]
            if strata > self.sample_size:
                stratum = _renumbered(stratum)
                strata = int(stratum.max()) + 1
        height, width = self.levels[x], self.levels[y]
        occupied = np.count_nonzero(np.bincount(stratum))
        if self.sample_size < ROWS_PER_DEGREE * (height - 1) * (width - 1) * occupied:
            return None
        cell = (stratum * height + self.codes[x]) * width + self.codes[y]
        counts = np.bincount(cell, minlength=strata * height * width).reshape(strata, height, width)
        counts = counts[counts.any(axis=(1, 2))]
        rows, columns = counts.sum(2), counts.sum(1)
        freedom = int((np.count_nonzero(rows, axis=1) - 1) @ (np.count_nonzero(columns, axis=1) - 1))
        if not freedom:
            return None
        both, neither, first, second = (
            float(xlogy(c, c).sum()) for c in (counts, rows.sum(1), rows, columns)
        )
        deviance = max(0, 2 * (both + neither - first - second))
        return Outcome(float(chdtrc(freedom, deviance)), _evidence(deviance, freedom, self.sample_size))


def _renumbered(values: Floats | Codes) -> Codes:
    return np.unique(values, return_inverse=True)[1]


class OwnTest(Data):
    """`test(x, y, given)` takes names and returns a p-value, or None to leave the statement open.

    True and False serve for an oracle. With a sample size, a p-value is weighed as that of a z-score.
    """

    method = "the given test"

    def __init__(
        self,
        variables: Names,
        test: Callable[[str, str, tuple[str, ...]], float | None],
        sample_size: int | None = None,
    ) -> None:
        super().__init__(variables, sample_size)
        self.test = test

    def outcome(self, x: str, y: str, given: Sequence[str]) -> Outcome | None:
        if (p := self.test(x, y, tuple(given))) is None:
            return None
        if not 0 <= p <= 1:
            raise InputError(
                f"the test gave {p!r} for {Independent((x,), (y,), tuple(given))}, not a p-value"
            )
        if not self.sample_size:
            return Outcome(float(p), None)
        z = NormalDist().inv_cdf(max(p / 2, 1e-300))
        return Outcome(float(p), _evidence(z * z, 1, self.sample_size))


def check_level(name: str, level: float) -> None:
    if not 0 < level < 1:
        raise InputError(f"{name} lies between 0 and 1, and cannot be {level}")


def largest_given(max_given: int | None, data: Data) -> int:
    if max_given is not None and max_given < 0:
        raise InputError(f"cannot give at most {max_given} variables")
    return int(min(inf if max_given is None else max_given, len(data.variables) - 2))
