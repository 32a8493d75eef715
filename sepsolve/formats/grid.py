"""Square matrices with names, from a table's text or from an array."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isfinite
from typing import Any, NamedTuple

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.formats.tables import Row, is_number, number_in, read_rows
from sepsolve.graphs.edges import spell

_ZEROS = ("0", 0, "0.0")


class Grid(NamedTuple):
    names: list[str]
    cells: dict[tuple[str, str], float]  # by row and column; zeros are left out
    lines: dict[str, int | None]  # where each row stands


def grid_of_text(text: str) -> Grid:
    """Titles and footers are passed over. Either the rows or the columns, or both, may have names."""
    rows = read_rows(text)
    filled = [i for i, (_, cells) in enumerate(rows) if _holds_numbers(cells)]
    if not filled:
        raise InputError("expected a square table of numbers")
    start, end = filled[0], filled[-1] + 1
    width = Counter(len(cells) for _, cells in rows[start:end][::-1]).most_common(1)[0][0]
    # Names may be numbers, so the shape decides whether the first row of numbers is the header.
    first, labels = rows[start][1], {cells[0] for _, cells in rows[start + 1 : end]}
    cornered = (len(first) < width or not is_number(first[0])) and len(labels) == width - 1
    headed = start > 0 and len(rows[start - 1][1]) >= max(width, 3)
    start += not headed and (end - start > width or (end - start == width and cornered))
    for number, cells in rows[start:end]:
        if len(cells) != width:
            raise InputError(f"this row has {len(cells)} cells, and others have {width}", line=number)
        for cell in sorted(set(cells[1:])):
            _value(cell, number)
    return _named(rows[start:end], rows[start - 1] if start else (0, []), width)


def _holds_numbers(cells: list[str]) -> bool:
    return len(cells) > 1 and (all(map(is_number, cells[1:][-3:])) or 2 * cells.count("0") >= len(cells) - 1)


def _named(body: list[Row], above: Row, width: int) -> Grid:
    size, (number, header) = len(body), above
    labels = [cells[0] for _, cells in body] if width > size else None
    if size >= width and not any(is_number(cells[0]) for _, cells in body):
        raise InputError(
            f"the matrix is not square: it has {size} rows and {width - 1} columns", line=body[-1][0]
        )
    # Numbers in the first column are names only if the header leaves room for them.
    doubtful = (
        labels and all(map(is_number, labels)) and header[:1] != [""] and {*labels} != {*header[-size:]}
    )
    if width not in (size, size + 1) or doubtful:
        raise InputError(f"the matrix is not square: it has {size} rows of {width} cells", line=body[0][0])
    columns = header[-size:] if size <= len(header) <= width else None
    if not columns and len(header) > 1 and abs(len(header) - size) == 1:
        raise InputError(f"the header has {len(header)} names for {size} columns", line=number)
    return _grid([cells[-size:] for _, cells in body], labels, columns, [line for line, _ in body])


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
        raise InputError(f"the name {spell(twice[0])} stands twice", line=lines[0])
    if labels and list(map(_outline, labels)) == list(map(_outline, columns)) and {*labels} != {*columns}:
        columns = labels if len({*labels}) == len(labels) and labels != counted[1] else columns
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


def _outline(name: str) -> str:
    """What is left of a name in a header that R or a spreadsheet has respelled."""
    return re.sub(r"^x(?=\d)|[\W_]", "", name.casefold())


def _value(cell: str, line: int | None) -> float:
    value = number_in(cell)
    if value is None or not isfinite(value):
        raise InputError(f"expected a number, not {repr(cell) if cell else 'an empty cell'}", line=line)
    return value
