"""Covariance and correlation matrices: Tetrad's layout, triangles and squares."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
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
_FRACTION = re.compile(r"[-+−]?[0-9]+/[1-9][0-9]*")
LONGEST_NUMBER = 4_000  # characters; Python reads no longer integer


@dataclass(frozen=True)
class Matrix:
    """A symmetric, positive definite matrix. `exact` holds the numbers as typed, `values` their floats."""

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
    """The matrix in a file: an optional sample size, the names, then the square or a triangle."""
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
    labelled = not _is_entry(firsts[0]) or (firsts == header.cells and len(body[-1].cells) > len(body))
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
    square = set(widths) <= {names, names + 1}
    upper = len(widths) > 1 and all(a == b + 1 for a, b in pairwise(widths))
    lower = 1 < len(widths) <= names + 1 and widths[0] <= 2 and widths[1] == widths[0] + 1
    return lower or ((square or upper) and len(widths) in (names, names - 1))


def _without_knowledge(rows: Iterable[Row]) -> list[Row]:
    filled = (Row(line, [cell for cell in cells if cell]) for line, cells in rows)
    return list(takewhile(lambda row: row.cells[0].lower() != "/knowledge", filled))


def _holds_numbers(row: Row) -> bool:
    return 2 * sum(map(_is_entry, row.cells)) >= len(row.cells)


def _header(rows: Sequence[Row]) -> int | None:
    """The first row of several cells that stands right above numbers, other than the sample size."""
    for i, (row, below) in enumerate(pairwise(rows)):
        if len(row.cells) > 1 and _holds_numbers(below) and not _SIZE.fullmatch(" ".join(row.cells)):
            names_follow = not all(map(_holds_numbers, rows[i + 2 : i + 3]))
            is_size = names_follow and _SIZE.fullmatch(" ".join(below.cells))
            numbered = row.cells == [str(k + 1) for k in range(len(row.cells))]
            if not is_size and (numbered or not all(map(_is_entry, row.cells))):
                return i
    return None


def _square(
    names: Sequence[str], body: Sequence[Row], labelled: bool, source: str | None
) -> tuple[tuple[Fraction, ...], ...]:
    n = len(names)
    if len(body) == n - 1 and not labelled and _lacks_diagonal(body):
        body = [Row(body[0].line, ["1"]), *(Row(line, [*cells, "1"]) for line, cells in body)]
    if len(body) != n:
        raise InputError(f"there are {n} names but {len(body)} rows of numbers", source, body[-1].line)
    first, last = (len(row.cells) - labelled for row in (body[0], body[-1]))
    upper = first > last == 1
    rows: list[list[Fraction]] = []
    for i, (line, cells) in enumerate(body):
        check_time()
        if labelled and " ".join(cells[0].split()).casefold() != names[i].casefold():
            raise InputError(f"expected the row of {spell(names[i])}, not {cells[0]!r}", source, line)
        numbers = [_number(cell, source, line) for cell in cells[labelled:]]
        if len(numbers) != (expected := i + 1 if first == 1 else n - i if upper else n):
            cause = f"the row of {spell(names[i])} has {len(numbers)} numbers, not {expected}"
            raise InputError(f"{cause}; give the whole square or a triangle, with no gaps", source, line)
        rows.append([above[i] for above in rows] + numbers if upper else numbers)
    if first == last:
        _check_symmetric(names, rows, body, source)
    return tuple(tuple(rows[max(i, j)][min(i, j)] for j in range(n)) for i in range(n))


def _check_symmetric(
    names: Sequence[str], rows: Sequence[Sequence[Fraction]], body: Sequence[Row], source: str | None
) -> None:
    deviations = [sqrt(abs(row[i])) for i, row in enumerate(rows)]
    for i, row in enumerate(rows):
        check_time()
        for j in range(i):
            if not isclose(row[j], rows[j][i], abs_tol=1e-12 * deviations[i] * deviations[j]):
                both = f"{float(row[j]):g} and {float(rows[j][i]):g}"
                cause = f"the matrix is not symmetric: {spell(names[i])} with {spell(names[j])} is {both}"
                raise InputError(cause, source, body[i].line)


def _is_entry(cell: str) -> bool:
    return bool(is_number(cell) or _FRACTION.fullmatch(cell))


def _number(cell: str, source: str | None, line: int) -> Fraction:
    if not _is_entry(cell):
        raise InputError(f"{cell!r} is not a number such as -0.25, 1200.5 or 1/3", source, line)
    with suppress(OverflowError):
        if len(cell) <= LONGEST_NUMBER and isfinite(number := Fraction(plain(cell))):
            return number
    raise InputError(f"the number {cell[:20]!r} is too long or too large", source, line)
