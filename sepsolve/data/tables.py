"""Finding the names and the cases in a table with a column for each variable."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sepsolve.clock import check_time
from sepsolve.data.cells import Row, checked_names, is_number, positions
from sepsolve.data.columns import Table, table_of_columns
from sepsolve.data.numbers import decimal_mark, number_in
from sepsolve.errors import InputError, note

_TOTALS = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


def table_of_frame(frame: Any, columns: Sequence[str] | None) -> Table:
    """From a DataFrame, or from a mapping of names to columns."""
    keys = list(frame.columns if hasattr(frame, "columns") else frame)
    names = checked_names(map(str, keys), None, None)
    kept = positions(columns or names, names, None)
    cells = [[_cell(value) for value in frame[keys[i]]] for i in kept]
    if len(set(map(len, cells))) > 1:
        raise InputError("the columns differ in length")
    return table_of_columns([names[i] for i in kept], cells, ".", None, None)


def _cell(value: Any) -> str:
    return "" if value is None else str(value)


def table_of_rows(
    rows: Sequence[Row],
    columns: Sequence[str] | None,
    decimal: str | None,
    semicolons: bool,
    source: str | None,
) -> Table:
    header, body = _parts(rows, source)
    width = max(len(row.cells) for row in (header, *body))
    if all(len(row.cells) == len(header.cells) + 1 and row.cells[-1] for row in body):
        header = Row(header.line, ["", *header.cells])  # R's write.table gives its row names no heading
    for line, cells in body:
        check_time()
        if any(cells[len(header.cells) :]) or len(cells) < _filled_width(header.cells):
            cause = f"this row has {len(cells)} cells, and the row of names has {len(header.cells)}"
            raise InputError(cause, source, line)
        if cells == header.cells and not all(map(is_number, cells)):
            raise InputError("the row of names is repeated here; remove it", source, line)
    if _TOTALS.fullmatch(last := body[-1].cells[0]) and sum(row.cells[0] == last for row in body) == 1:
        raise InputError(f"the row {last!r} is no case; remove it", source, body[-1].line)
    lines = [row.line for row in body]
    padded = (cells if len(cells) == width else cells + [""] * (width - len(cells)) for _, cells in body)
    named = list(_named_columns(header, list(zip(*padded, strict=True)), source))
    names = checked_names((name for name, _ in named), source, header.line)
    kept = positions(columns or names, names, source)
    chosen = [named[i][1] for i in kept]
    placed = (pair for column in chosen for pair in zip(column, lines, strict=True))
    decimal = decimal or decimal_mark(placed, semicolons, source)
    return table_of_columns([names[i] for i in kept], chosen, decimal, source, lines)


def _filled_width(cells: Sequence[str]) -> int:
    return next((i + 1 for i in reversed(range(len(cells))) if cells[i]), 0)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _parts(rows: Sequence[Row], source: str | None) -> tuple[Row, Sequence[Row]]:
    """The row of names and the cases, without a title above them or a remark below."""
    usual = Counter(map(_filled, rows[:1000])).most_common(1)[0][0] if rows else 0
    start = next((i for i, row in enumerate(rows) if _filled(row) > max(1, usual // 2)), len(rows))
    end = len(rows)
    while end > start and _is_remark(rows[end - 1], rows[start : end - 1]):
        end -= 1
    if end - start < 2:
        raise InputError(
            "a table needs a row of two or more names and, below it, a row for each case", source
        )
    header = rows[start]
    given = [cell for cell in header.cells if cell]
    counting = [[str(k + first) for k in range(len(given))] for first in (0, 1)]
    if all(map(is_number, given)) and given not in counting:
        raise InputError("this row holds numbers; add a row of names above it", source, header.line)
    if skipped := [str(row.line) for row in (*rows[:start], *rows[end:])]:
        note(f"skipped as a title or remark: line {', '.join(skipped)}", source)
    return header, rows[start + 1 : end]


def _is_remark(row: Row, above: Sequence[Row]) -> bool:
    first = row.cells[0]
    alone = bool(first) and _filled(row) == 1 and not number_in(first, ".") and not number_in(first, ",")
    return alone and all(other.cells[0] != first for other in above)


def _named_columns(
    header: Row, columns: Sequence[Sequence[str]], source: str | None
) -> Iterator[tuple[str, Sequence[str]]]:
    for i, column in enumerate(columns):
        if i < len(header.cells) and header.cells[i]:
            yield header.cells[i], column
        elif i == 0 and len(set(column)) == len(column):
            note("the first column has no name, and is taken for the names of the rows", source)
        elif any(column):
            raise InputError(f"column {i + 1} has no name", source, header.line)
