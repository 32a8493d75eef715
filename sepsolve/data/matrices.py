"""Covariance and correlation matrices: Tetrad's layout, lower triangles and squares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, takewhile
from math import isclose, isfinite, sqrt

from sepsolve.clock import check_time
from sepsolve.data.cells import Row, checked_names, is_number, plain, positions, rows_of
from sepsolve.data.definiteness import check_definite
from sepsolve.errors import InputError, note
from sepsolve.formats.files import PathLike, read_text, source_name
from sepsolve.graphs.edges import spell

_SIZE = re.compile(r"(?:(?:n|sample size)\s*[=:]?\s*)?([0-9]{1,15})", re.IGNORECASE)


@dataclass(frozen=True)
class Matrix:
    """A symmetric, positive definite matrix. `exact` holds the decimals as typed, `values` their floats."""

    names: tuple[str, ...]
    exact: tuple[tuple[Fraction, ...], ...]
    sample_size: int | None = None
    source: str | None = field(default=None, compare=False)

    @cached_property
    def values(self) -> tuple[tuple[float, ...], ...]:
        return tuple(tuple(map(float, row)) for row in self.exact)

    def among(self, names: Iterable[str]) -> "Matrix":
        """The rows and columns of these variables, in this order."""
        kept = positions(names, self.names, self.source)
        exact = tuple(tuple(self.exact[i][j] for j in kept) for i in kept)
        return Matrix(tuple(self.names[i] for i in kept), exact, self.sample_size, self.source)


def read_matrix(path: PathLike) -> Matrix:
    """The matrix in a file: an optional sample size, the names, then the square or its lower triangle."""
    return parse_matrix(read_text(path), source_name(path))


def parse_matrix(text: str, source: str | None = None) -> Matrix:
    matrix = matrix_of(list(rows_of(text, source)), source)
    check_definite(matrix.names, matrix.values, source)
    return matrix


def matrix_of(rows: Sequence[Row], source: str | None) -> Matrix:
    """The symmetric matrix in these rows, whether or not it is positive definite."""
    kept = _without_knowledge(rows)
    if len(kept) < len(rows):
        note("the /knowledge section is not read with the data; give the file as knowledge too", source)
    top = _header(kept)
    if top is None:
        raise InputError("a matrix needs a line of names and, below it, rows of numbers", source)
    header, body = kept[top], list(takewhile(_holds_numbers, kept[top + 1 :]))
    _check_one_decimal_mark(body, source)
    firsts = [row.cells[0] for row in body]
    labelled = not is_number(firsts[0]) or (firsts == header.cells and len(body[-1].cells) > len(body))
    corner = labelled and (len(header.cells) > len(body) or firsts[0] == header.cells[1])
    corner &= firsts[0] != header.cells[0]
    names = checked_names(header.cells[corner:], source, header.line)
    size = next((m for row in kept[:top] if (m := _SIZE.fullmatch(" ".join(row.cells)))), None)
    return Matrix(names, _square(names, body, labelled, source), int(size[1]) if size else None, source)


def _check_one_decimal_mark(body: Sequence[Row], source: str | None) -> None:
    numbers = [(cell, line) for line, cells in body for cell in cells if is_number(cell)]
    point, comma = (next((found for found in numbers if mark in found[0]), None) for mark in ".,")
    if point and comma:
        cause = f"{comma[0]!r} has a comma and {point[0]!r} a point; use one decimal mark and no grouping"
        raise InputError(cause, source, comma[1])


def _lacks_diagonal(body: Sequence[Row]) -> bool:
    """Whether this is a triangle of correlations that leaves out the ones, as R's sem package writes them."""
    return len(body[0].cells) == 1 and all(
        is_number(row.cells[-1]) and abs(float(plain(row.cells[-1]))) < 1 for row in body
    )


def looks_like_matrix(rows: Sequence[Row]) -> bool:
    """Whether the rows form a triangle, or a square with a name for each row."""
    if rows and rows[0].cells[0].lower() == "/covariance":
        return True
    kept = _without_knowledge(rows)
    if (top := _header(kept)) is None:
        return False
    widths = [len(row.cells) for row in takewhile(_holds_numbers, kept[top + 1 :])]
    names = len(kept[top].cells)
    square = set(widths) <= {names, names + 1} and len(widths) in (names, names - 1)
    return square or (1 < len(widths) <= names + 1 and widths[0] <= 2 and widths[1] == widths[0] + 1)


def _without_knowledge(rows: Iterable[Row]) -> list[Row]:
    filled = (Row(line, [cell for cell in cells if cell]) for line, cells in rows)
    return list(takewhile(lambda row: row.cells[0].lower() != "/knowledge", filled))


def _holds_numbers(row: Row) -> bool:
    return 2 * sum(map(bool, map(is_number, row.cells))) >= len(row.cells)


def _header(rows: Sequence[Row]) -> int | None:
    """The first row of several cells that stands right above numbers, other than the sample size."""
    for i, (row, below) in enumerate(pairwise(rows)):
        if len(row.cells) > 1 and _holds_numbers(below) and not _SIZE.fullmatch(" ".join(row.cells)):
            is_size = _SIZE.fullmatch(" ".join(below.cells)) and not all(
                map(_holds_numbers, rows[i + 2 : i + 3])
            )
            numbered = row.cells == [str(k + 1) for k in range(len(row.cells))]
            if not is_size and (numbered or not all(map(is_number, row.cells))):
                return i
    return None


def _square(
    names: Sequence[str], body: Sequence[Row], labelled: bool, source: str | None
) -> tuple[tuple[Fraction, ...], ...]:
    n = len(names)
    first = len(body[0].cells) - labelled
    no_diagonal = len(body) == n - 1 and not labelled and _lacks_diagonal(body)
    if len(body) != n - no_diagonal:
        raise InputError(f"there are {n} names but {len(body)} rows of numbers", source, body[-1].line)
    rows: list[list[Fraction]] = [[Fraction(1)]] * no_diagonal
    for i, row in enumerate(body, no_diagonal):
        check_time()
        if labelled and " ".join(row.cells[0].split()).casefold() != names[i].casefold():
            raise InputError(f"expected the row of {spell(names[i])}, not {row.cells[0]!r}", source, row.line)
        numbers = [_number(cell, row, source) for cell in row.cells[labelled:]]
        if len(numbers) != (expected := n if first == n else i + 1 - no_diagonal):
            cause = f"the row of {spell(names[i])} has {len(numbers)} numbers, not {expected}"
            raise InputError(f"{cause}; give the whole square or its lower triangle", source, row.line)
        for j in range(i * (first == n)):
            if not isclose(numbers[j], rows[j][i], abs_tol=1e-12 * sqrt(abs(numbers[i]) * abs(rows[j][j]))):
                both = f"{float(numbers[j]):g} and {float(rows[j][i]):g}"
                cause = f"the matrix is not symmetric: {spell(names[i])} with {spell(names[j])} is {both}"
                raise InputError(cause, source, row.line)
        rows.append(numbers + [Fraction(1)] * no_diagonal)
    return tuple(tuple(rows[max(i, j)][min(i, j)] for j in range(n)) for i in range(n))


def _number(cell: str, row: Row, source: str | None) -> Fraction:
    if not is_number(cell) or not isfinite(float(plain(cell))) or len(cell) > 100:
        raise InputError(f"{cell!r} is not a number; a matrix can have no gaps", source, row.line)
    return Fraction(plain(cell))
