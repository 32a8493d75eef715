"""Why a matrix is not positive definite, in terms of its variables."""

from collections.abc import Sequence
from math import sqrt
from operator import mul

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.edges import spell, spell_all

SINGULAR = 1e-10  # a variable with a smaller share of its variance unexplained is a function of the others


def check_definite(names: Sequence[str], values: Sequence[Sequence[float]], source: str | None) -> None:
    """Names the first variable at which Cholesky's method fails. Small jobs need no numpy for this."""
    factor: list[list[float]] = []
    for i, name in enumerate(names):
        check_time()
        if values[i][i] <= 0:
            raise InputError(f"the matrix is not positive definite: {spell(name)} has no variance", source)
        row: list[float] = []
        for j, above in enumerate(factor):
            row.append((values[i][j] - sum(map(mul, row, above))) / above[j])
        left = values[i][i] - sum(map(mul, row, row))
        if not left > SINGULAR * values[i][i]:
            cause = (
                "is a linear function of"
                if left > -SINGULAR * values[i][i]
                else "cannot have these covariances with"
            )
            others = spell_all(_predictors(names, factor, row, values, i))
            raise InputError(f"the matrix is not positive definite: {spell(name)} {cause} {others}", source)
        factor.append([*row, sqrt(left)])


def _predictors(
    names: Sequence[str],
    factor: list[list[float]],
    row: list[float],
    values: Sequence[Sequence[float]],
    i: int,
) -> list[str]:
    """The earlier variables that matter in the regression of variable i on them all."""
    slope = [0.0] * i
    for j in reversed(range(i)):
        slope[j] = (row[j] - sum(factor[k][j] * slope[k] for k in range(j + 1, i))) / factor[j][j]
    return [names[j] for j in range(i) if not abs(slope[j]) * sqrt(values[j][j] / values[i][i]) < 1e-4]
