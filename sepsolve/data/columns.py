"""Columns of cells as numbers, with labels numbered and missing values marked."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import NDArray

from sepsolve.clock import check_time
from sepsolve.data.numbers import number_in
from sepsolve.errors import InputError, note
from sepsolve.graphs.edges import spell, spell_all

Floats = NDArray[np.float64]
MISSING = frozenset(["", "na", "n/a", "nan", "null", "#n/a", "<na>", "*", "?", ".", "-"])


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
        note(f"{count} and are left out", self.source)
        return Table(self.names, self.values[:, ~lacking], self.text, self.source)


def table_of_columns(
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
        note(f"in column {spell(name)}, a label of one case only: {', '.join(map(repr, rare))}", source)
    code = {text: float(i) for i, text in enumerate(spellings.values())}
    return np.array([code[label[cell]] if cell in label else nan for cell in cells])
