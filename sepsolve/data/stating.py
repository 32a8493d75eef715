"""The outcomes of tests as lines of a problem."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.data.independence import Data, Outcome, check_level, largest_given
from sepsolve.data.loading import as_data
from sepsolve.errors import InputError, note
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line, Passage

WEIGHTS = ("bic", "unit", "hard")
ALPHA = 0.05


class Tested(NamedTuple):
    """`line` is None where the test leaves the statement open, and `p` where it could not be made."""

    statement: Independent
    p: float | None
    line: Line | None


def statements(
    data: Any,
    *,
    alpha: float | None = None,
    band: float | None = None,
    weights: str | None = None,
    max_given: int | None = None,
) -> Passage:
    """A line for each test of two variables given at most `max_given` others, for `Models.where`.

    With "bic" weights, the default, a line takes the side that its Bayes factor favours, and costs its log.
    Otherwise it is a dependence if p <= alpha, an independence if p > band, and open between the two.
    Such lines are "hard", the default once `alpha` or `band` is given, or have "unit" weights.
    """
    data = as_data(data)
    lines = [found.line for found in tested(data, alpha, band, weights, max_given) if found.line]
    return Passage(
        data.source, variables=data.variables, lines=lines, mentioned=dict.fromkeys(data.variables)
    )


def tested(
    data: Data, alpha: float | None, band: float | None, weights: str | None, max_given: int | None
) -> list[Tested]:
    weights, alpha, band = _settled(alpha, band, weights)
    found = []
    for statement in _every(data, largest_given(max_given, data)):
        check_time()
        if outcome := data.outcome(statement.xs[0], statement.ys[0], statement.given):
            holds, weight = _weighed(outcome) if weights == "bic" else _judged(outcome, alpha, band, weights)
            formula = statement if holds else Not(statement)
            line = None if holds is None else Line(formula, data.source, None, weight)
            found.append(Tested(statement, outcome.p, line))
        else:
            found.append(Tested(statement, None, None))
    if untested := sum(test.p is None for test in found):
        note(f"{untested:,} of {len(found):,} tests have too few cases, and are left open", data.source)
    return found


def _settled(alpha: float | None, band: float | None, weights: str | None) -> tuple[str, float, float]:
    """The weights, alpha and the upper end of the band, with their defaults."""
    levels = alpha is not None or band is not None
    weights = weights or ("hard" if levels else "bic")
    if weights not in WEIGHTS:
        raise InputError(f"the weights are one of {', '.join(WEIGHTS)}, not {weights!r}")
    if weights == "bic" and levels:
        raise InputError("bic weights use no level; leave out alpha and band, or choose unit weights")
    alpha = ALPHA if alpha is None else alpha
    check_level("alpha", alpha)
    check_level("band", band := alpha if band is None else band)
    if band < alpha:
        raise InputError(f"the band reaches up from alpha, {alpha}, so it cannot end at {band}")
    return weights, alpha, band


def _weighed(outcome: Outcome) -> tuple[bool | None, float]:
    if outcome.evidence is None:
        raise InputError("bic weights need a sample size; give one, or choose unit weights or a level alpha")
    weight = round(abs(outcome.evidence), 3)  # as written to a file, so that both give the same costs
    return outcome.evidence < 0 if weight else None, weight


def _judged(outcome: Outcome, alpha: float, band: float, weights: str) -> tuple[bool | None, float | None]:
    return None if alpha < outcome.p <= band else outcome.p > alpha, 1 if weights == "unit" else None


def _every(data: Data, most: int) -> Iterator[Independent]:
    n, total = len(data.variables), 0
    for size in range(most + 1):
        if (total := total + comb(n, 2) * comb(n - 2, size)) > (limit := limits.TESTS_ON_DATA):
            fewer = f"--max-given {size - 1}, " * (size > 0)
            cause = f"{n} variables make more than {limit:,} tests; use {fewer}fewer --columns or `discover`"
            raise InputError(cause, data.source)
    for size in range(most + 1):
        for x, y in combinations(data.variables, 2):
            for given in combinations([v for v in data.variables if v not in (x, y)], size):
                yield Independent((x,), (y,), given)
