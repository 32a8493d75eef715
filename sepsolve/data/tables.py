"""Tables with a column for each variable and a row for each case."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sepsolve.clock import check_time
from sepsolve.data.cells import Row, checked_names, is_number
from sepsolve.data.matrices import positions
from sepsolve.data.numbers import decimal_mark, number_in
from sepsolve.errors import InputError, Note
from sepsolve.graphs.edges import spell, spell_all

Floats = NDArray[np.float64]
MISSING = frozenset(["", "na", "n/a", "nan", "null", "#n/a", "<na>", "*", "?", ".", "-"])
_TOTALS = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """A missing value is NaN. The labels in the columns named by `text` are numbered."""

    names: tuple[str, ...]
    values: Floats  # a row for each variable
    text: tuple[str, ...]
    source: str | None = None
    lines: Sequence[int] | None = None

    def complete(self, drop: bool) -> "Table":
        """The table without its incomplete cases, which are refused unless they may be dropped."""
        gaps = np.isnan(self.values)
        if not gaps.any():
            return self
        if empty := [name for name, row in zip(self.names, gaps, strict=True) if row.all()]:
            raise InputError(
                f"{spell_all(empty)}: empty in every row; choose others with --columns", self.source
            )
        where = spell_all(name for name, row in zip(self.names, gaps, strict=True) if row.any())
        lacking = gaps.any(axis=0)
        count = f"{lacking.sum():,} of {lacking.size:,} rows lack a value of {where}"
        if not drop:
            line = self.lines[int(lacking.argmax())] if self.lines else None
            raise InputError(f"{count}; leave such rows out with --missing drop", self.source, line)
        remark(self.source, f"{count} and are left out")
        return Table(self.names, self.values[:, ~lacking], self.text, self.source)


def remark(source: str | None, text: str) -> None:
    warnings.warn(f"{source}: {text}" if source else text, Note, stacklevel=3)


def table_of_frame(frame: Any, columns: Sequence[str] | None) -> Table:
    """From a DataFrame, or from a mapping of names to columns."""
    keys = list(frame.columns if hasattr(frame, "columns") else frame)
    names = checked_names(map(str, keys), None, None)
    kept = positions(columns or names, names, None)
    cells = [[_cell(value) for value in frame[keys[i]]] for i in kept]
    if len(set(map(len, cells))) > 1:
        raise InputError("the columns differ in length")
    return _table([names[i] for i in kept], cells, ".", None, None)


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
    return _table([names[i] for i in kept], chosen, decimal, source, lines)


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
        remark(source, f"skipped as a title or remark: line {', '.join(skipped)}")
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
            remark(source, "the first column has no name, and is taken for the names of the rows")
        elif any(column):
            raise InputError(f"column {i + 1} has no name", source, header.line)


def _table(
    names: Sequence[str],
    columns: Sequence[Sequence[str]],
    decimal: str,
    source: str | None,
    lines: Sequence[int] | None,
) -> Table:
    values, text = [], []
    for name, cells in zip(names, columns, strict=True):
        check_time()
        try:
            numbers = _numbers(cells, decimal)
        except _Stray as stray:
            cell, cause = stray.args
            line = lines[cells.index(cell)] if lines else None
            raise InputError(f"{cell!r} in column {spell(name)} {cause}", source, line) from None
        if numbers is None:
            text.append(name)
            numbers = _numbered(name, cells, source)
        values.append(numbers)
    return Table(tuple(names), np.array(values), tuple(text), source, lines)


class _Stray(Exception):
    """A cell that does not belong in its column, and why."""


def _numbers(cells: Sequence[str], decimal: str) -> Floats | None:
    """None for a column of labels."""
    if decimal == "." and "_" not in "".join(cells):
        with suppress(ValueError):
            if not np.isinf(plain := np.array(cells, dtype=float)).any():
                return plain
    read = {cell: number_in(cell, decimal) for cell in dict.fromkeys(cells) if cell.lower() not in MISSING}
    found = {cell: number for cell, number in read.items() if number}
    others = [cell for cell in read if cell not in found]
    if others:
        # Some labels may be numbers, as in 0, 1, 2, 3+. A single odd cell among numbers is a slip.
        slip = found and len(others) == cells.count(others[0]) == 1
        whole = all(value.is_integer() for value, _ in found.values())
        if not slip and (4 * len(found) <= len(others) or (whole and len(read) <= 10)):
            return None
        raise _Stray(others[0], f"is not a number (with the decimal mark {decimal!r})")
    for cell, (value, unit) in found.items():
        if unit != found[first := next(iter(found))][1]:
            raise _Stray(cell, f"has another unit than {first!r}")
        if np.isinf(value):
            raise _Stray(cell, "is too large")
    return np.array([found[cell][0] if cell in found else nan for cell in cells])


def _numbered(name: str, cells: Sequence[str], source: str | None) -> Floats:
    label = {cell: " ".join(cell.split()) for cell in dict.fromkeys(cells) if cell.lower() not in MISSING}
    counts = Counter(map(label.get, cells))
    spellings: dict[str, str] = {}
    for text in label.values():
        if (first := spellings.setdefault(text.casefold(), text)) != text:
            cause = f"{first!r} and {text!r} in column {spell(name)} differ in letter case alone"
            raise InputError(f"{cause}; spell them alike, or rename one", source)
    if 0 < len(rare := [text for text in spellings.values() if counts[text] == 1]) <= 3:
        remark(source, f"in column {spell(name)}, a label of one case only: {', '.join(map(repr, rare))}")
    code = {text: float(i) for i, text in enumerate(spellings.values())}
    return np.array([code[label[cell]] if cell in label else nan for cell in cells])
