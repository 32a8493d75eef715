"""Numbers as spreadsheets show them: with a decimal point or comma, grouped digits and a unit."""

import re
from collections.abc import Iterable

from sepsolve.errors import InputError


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    mark, whole = re.escape(mark), rf"(?:[1-9][0-9]{{0,2}}(?:[{group} '’\u00a0\u202f][0-9]{{3}})+|[0-9]+)"
    digits = rf"(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][-+]?[0-9]+)?"
    return re.compile(rf"([-+−]?)([$€£¥]?)\s?([-−]?)({digits})\s?([$€£¥%]?)")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def number_in(cell: str, decimal: str) -> tuple[float, str] | None:
    """The value and its unit, or None if the cell holds no number."""
    if not (match := _PATTERNS[decimal].fullmatch(cell)) or (match[1] and match[3]):
        return None
    value = float(re.sub(f"[^-+0-9eE{decimal}]", "", match[4]).replace(",", "."))
    return -value if match[1] in ("-", "−") or match[3] else value, match[2] + match[5]


def decimal_mark(cells: Iterable[tuple[str, int]], semicolons: bool, source: str | None) -> str:
    """The mark shown by the first cell that can be read in one way only. Each cell comes with its line."""
    ambiguous = None
    for cell, line in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(cell)]
            if len(marks) == 1:
                return marks[0]
            if marks and (semicolons or "," in cell):
                ambiguous = ambiguous or (cell, line)
    if ambiguous:
        cause = f"{ambiguous[0]!r} could be thousands or decimals; give the decimal mark with --decimal"
        raise InputError(cause, source, ambiguous[1])
    return "."
