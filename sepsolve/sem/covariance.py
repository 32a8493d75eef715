"""Covariance matrices in exact arithmetic."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from os import PathLike
from typing import Any

from flint import fmpq, fmpq_mat

from sepsolve.display import Displayed
from sepsolve.errors import InputError, unknown
from sepsolve.graphs.edges import Names, names, spell
from sepsolve.graphs.graph import check_statement
from sepsolve.sem.exact import fraction, indefinite_at, matrix, rational, solved

ROUNDING = fmpq(1, 10**14)  # floating-point routines may leave the two triangles this far apart


class Covariance(Displayed):
    """A symmetric, positive definite matrix of rational numbers.

    `rows` is a square, a lower triangle with its diagonal, a numpy array, or a pandas frame, which brings its
    own `variables`. Index it by names: `matrix["X", "Y"]`.
    """

    def __init__(self, rows: Any, variables: Names | None = None) -> None:
        if hasattr(rows, "columns"):
            rows, variables = rows.to_numpy(), rows.columns if variables is None else variables
        if variables is None:
            raise InputError("the matrix needs the names of its variables")
        self._fill(names(variables), square(rows, len(names(variables)), "the matrix"))
        entries = {v: {w: e for w, e in row.items() if e or w == v} for v, row in self.entries.items()}
        if (v := indefinite_at(entries)) is not None:
            raise InputError(
                f"the matrix is not positive definite: given the others, {spell(v)} has no variance left"
            )

    @staticmethod
    def trusted(variables: Sequence[str], rows: Sequence[Sequence[fmpq]]) -> "Covariance":
        """A matrix that is positive definite by construction."""
        made = object.__new__(Covariance)
        made._fill(variables, rows)
        return made

    def _fill(self, variables: Sequence[str], rows: Sequence[Sequence[fmpq]]) -> None:
        self.variables = tuple(variables)
        self.entries = {
            v: dict(zip(variables, row, strict=True)) for v, row in zip(variables, rows, strict=True)
        }

    def block(self, rows: Sequence[str], columns: Sequence[str]) -> fmpq_mat:
        for v in (*rows, *columns):
            if v not in self.entries:
                raise unknown("variable", v, self.variables)
        return matrix(([self.entries[a][b] for b in columns] for a in rows), len(columns))

    def __getitem__(self, pair: tuple[str | int, str | int]) -> Fraction:
        return fraction(self.block(names(pair[0]), names(pair[1]))[0, 0])

    def over(self, variables: Names, given: Names = ()) -> "Covariance":
        """The covariance of some variables, less what their regression on `given` explains."""
        kept, given = names(variables), names(given)
        left = self.block(kept, kept)
        if kept and given:
            check_statement(kept, given, ())
            left -= self.block(kept, given) * solved(self.block(given, given), self.block(given, kept))
        return Covariance.trusted(kept, left.tolist())

    def partial_covariance(self, x: str, y: str, given: Names = ()) -> Fraction:
        return self.over([x, y], given)[x, y]

    def partial_correlation(self, x: str, y: str, given: Names = ()) -> float:
        """A float, as it has a square root. For an exact test of zero, use `partial_covariance`."""
        pair = self.over([x, y], given)
        size = sqrt(pair[x, y] ** 2 / (pair[x, x] * pair[y, y]))
        return -size if pair[x, y] < 0 else size

    def regression(self, y: str, on: Names) -> dict[str, Fraction]:
        """The coefficient of each regressor."""
        on = names(on)
        check_statement(names(y), on, ())
        slopes = self.block(on, on).solve(self.block(on, names(y)))
        return dict(zip(on, map(fraction, slopes.entries()), strict=True))

    def standardised_regression(self, y: str, on: Names) -> dict[str, float]:
        return {v: slope * sqrt(self[v, v] / self[y, y]) for v, slope in self.regression(y, on).items()}

    def r_squared(self, y: str, on: Names) -> Fraction:
        return 1 - self.partial_covariance(y, y, on) / self[y, y]

    def inverse(self) -> "Covariance":
        """The concentration matrix."""
        return Covariance.trusted(self.variables, solved(self.block(self.variables, self.variables)).tolist())

    def rows(self) -> list[list[Fraction]]:
        return [list(map(fraction, row.values())) for row in self.entries.values()]

    def to_json(self) -> dict[str, Any]:
        """Numbers are text, such as "25/9", to stay exact."""
        return {
            "variables": list(self.variables),
            "rows": [list(map(str, row.values())) for row in self.entries.values()],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Covariance) and self.entries == other.entries

    def __str__(self) -> str:
        table = [["", *map(spell, self.variables)]]
        table += [[spell(v), *map(str, row.values())] for v, row in self.entries.items()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)

    def __repr__(self) -> str:
        return "Covariance({rows}, {variables})".format_map(self.to_json())


def as_covariance(thing: Any, variables: Names | None = None) -> Covariance:
    """From a `Path`, what `read_matrix` returns, a pandas frame, or bare rows, which `variables` names."""
    if isinstance(thing, str | PathLike):
        from sepsolve.data.matrices import read_matrix

        thing = read_matrix(thing)
    if hasattr(thing, "exact"):
        return Covariance(thing.exact, thing.names)
    return thing if isinstance(thing, Covariance) else Covariance(thing, getattr(thing, "columns", variables))


def square(rows: Any, size: int, what: str) -> list[list[fmpq]]:
    """The symmetric matrix of which `rows` is the whole or the lower triangle."""
    try:
        read = [[rational(entry) for entry in row] for row in rows]
    except TypeError:
        raise InputError(f"{what} must be a list of rows") from None
    if list(map(len, read)) not in ([size] * size, list(range(1, size + 1))):
        raise InputError(
            f"{what} must be a square or a lower triangle with {size} rows, one for each variable"
        )
    for i, row in enumerate(read):
        for j in range(i + 1, len(row)):
            if row[j] != read[j][i] and (row[j] - read[j][i]) ** 2 > ROUNDING**2 * abs(row[i] * read[j][j]):
                raise InputError(
                    f"{what} is not symmetric: row {i + 1}, column {j + 1} holds {row[j]},"
                    f" but row {j + 1}, column {i + 1} holds {read[j][i]}"
                )
    return [[read[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]
