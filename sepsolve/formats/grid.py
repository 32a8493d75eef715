"""Square matrices with names, from a table's text or from an array."""

from collections import Counter
from collections.abc import Sequence
from math import isfinite
from typing import Any, NamedTuple

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.formats.tables import Row, is_number, number_in, read_rows
from sepsolve.graphs.edges import spell

_ZEROS = frozenset([0, "0", "0.0"])


class Grid(NamedTuple):
    names: list[str]
    cells: dict[tuple[str, str], float]  # by row and column; zeros are left out
    lines: dict[str, int | None]  # where each row stands


def grid_of_text(text: str) -> Grid:
    rows = read_rows(text)
    filled = [
        i for i, (_, cells) in enumerate(rows) if len(cells) > 1 and all(map(is_number, cells[1:][-3:]))
    ]
    if not filled:
        raise InputError("expected a square table of numbers")
    start, end = filled[0], filled[-1] + 1
    width = len(rows[end - 1][1])
    # Names may be numbers, so the shape decides whether the first row of numbers is the header.
    first = rows[start][1]
    if end - start > width or (end - start == width and (len(first) < width or not is_number(first[0]))):
        start += 1
    body, above = rows[start:end], rows[start - 1][1] if start else []
    width = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    for number, cells in body + [row for row in rows[end:] if len(row[1]) == width]:
        if len(cells) != width:
            raise InputError(f"this row has {len(cells)} cells, and others have {width}", line=number)
        _check_numbers(cells[1:], number)
    return _named(body, above if len(above) > 1 or len(body) == 1 else [], width)


def _check_numbers(cells: list[str], number: int) -> None:
    for cell in sorted(set(cells)):
        _value(cell, number)


def _named(body: list[Row], header: list[str], width: int) -> Grid:
    size = len(body)
    if width not in (size, size + 1):
        raise InputError(f"the matrix is not square: it has {size} rows of {width} cells", line=body[0][0])
    labels = [cells[0] for _, cells in body] if width > size else None
    columns = header[-size:] if size <= len(header) <= width else None
    if header and not columns and any(map(is_number, header)) + (len(header) in (size - 1, size + 1)):
        raise InputError(f"the header has {len(header)} names for {size} columns", line=body[0][0] - 1)
    return _grid([cells[-size:] for _, cells in body], labels, columns, [number for number, _ in body])


def grid_of_array(matrix: Any, names: Sequence[object] | None) -> Grid:
    labels, columns = None, None if names is None else list(map(str, names))
    if hasattr(matrix, "columns") and names is None:
        labels, columns = list(map(str, matrix.index)), list(map(str, matrix.columns))
    for method in ("to_numpy", "toarray", "tolist"):
        matrix = getattr(matrix, method)() if hasattr(matrix, method) else matrix
    if not isinstance(matrix, list | tuple) or not all(
        isinstance(row, list | tuple) and len(row) == len(matrix) for row in matrix
    ):
        raise InputError("expected a square matrix")
    if columns is not None and len(columns) != len(matrix):
        raise InputError(f"there are {len(columns)} names for {len(matrix)} columns")
    return _grid(matrix, labels, columns, [None] * len(matrix))


def _grid(
    rows: Sequence[Sequence[Any]],
    labels: list[str] | None,
    columns: list[str] | None,
    lines: Sequence[int | None],
) -> Grid:
    counted = [[str(i + start) for i in range(len(rows))] for start in (0, 1)]
    columns = columns or labels or [f"X{i}" for i in counted[1]]
    if twice := [v for v, times in Counter(columns).items() if times > 1]:
        raise InputError(
            f"the name {spell(twice[0])} stands twice, or the matrix is not square", line=lines[0]
        )
    if labels is None or (labels in counted and set(labels) != set(columns)):
        labels = columns
    if missing := sorted(set(columns) - set(labels)):
        raise InputError(f"{spell(missing[0])} names a column but no row", line=lines[0])
    cells = {}
    for a, row, line in zip(labels, rows, lines, strict=True):
        check_time()
        for b, cell in zip(columns, row, strict=True):
            if cell not in _ZEROS and (value := _value(str(cell), line)):
                cells[a, b] = value
    return Grid(columns, cells, dict(zip(labels, lines, strict=True)))


def _value(cell: str, line: int | None) -> float:
    value = number_in(cell)
    if value is None or not isfinite(value):
        raise InputError(f"expected a number, not {repr(cell) if cell else 'an empty cell'}", line=line)
    return value
