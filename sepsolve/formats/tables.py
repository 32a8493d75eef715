"""Rows and cells, as programs and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.formats.capacity import need_names
from sepsolve.formats.sketch import Model

Row = tuple[int, list[str]]  # the number of the line, and its cells
_FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run such a cell, but not after an apostrophe


def read_rows(text: str) -> list[Row]:
    """The rows that hold something, without empty cells at their ends or empty columns at the left."""
    rows = list(each_row(text))
    wide = (next(i for i, cell in enumerate(cells) if cell) for _, cells in rows if any(cells[:-1]))
    if not (margin := min(wide, default=0)):
        return rows
    return [(number, cells if any(cells[:margin]) else cells[margin:]) for number, cells in rows]


def each_row(text: str) -> Iterator[Row]:
    """The rows that hold something, without empty cells at their ends."""
    delimiter = _delimiter(text)
    lines, copies = tee(
        " ".join(line.split()) if delimiter == " " else line
        for line in ("" if re.fullmatch(r'"?sep=."?\s*', line) else line for line in text.split("\n"))
    )
    found = 0
    for number, (row, line) in enumerate(zip(_split(lines, delimiter), copies, strict=True), 1):
        check_time()
        cells = [
            cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in map(str.strip, row)
        ]
        while cells and not cells[-1]:
            cells.pop()
        remark = bool(cells) and line.startswith("#")
        if remark and delimiter != " " and cells[1:] and cells[0].startswith("# ") and found > 1:
            raise InputError("this could be a remark or a row; put a name with # in quotes", line=number)
        if cells and not (remark and (delimiter == " " or not cells[1:])):
            found += 1
            yield number, cells


def _split(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            if reader.line_num != number:
                raise InputError("a quote is not closed on its line", line=number)
            yield row
    except csv.Error as error:
        raise InputError(f"this is not a table: {error}", line=reader.line_num) from None


def _delimiter(text: str) -> str:
    """The sign that most lines hold. A comma may be a decimal mark, so it yields to the others."""
    lines = [line for line in re.sub(r'"[^"\n]*"', "x", text[:200_000]).split("\n") if line.strip()]
    counts = {sign: sum(sign in line.strip(" ") for line in lines) for sign in "\t;,| "}
    best = max("\t;,|", key=lambda sign: counts[sign] + (sign in "\t;" and counts[sign] > 1))
    return best if 2 * counts[best] > counts[" "] else " "


def write_rows(model: Model, rows: Iterable[Sequence[str]]) -> str:
    need_names(model, lambda v: v == v.strip(), "have no space at either end")
    stream = io.StringIO()
    plain, quoted = (
        csv.writer(stream, lineterminator="\n", quoting=quoting)
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    )
    for row in rows:
        (quoted if re.search(r"[;|\t#]", "".join(row)) else plain).writerow(row)
    return stream.getvalue()


def inert(name: str) -> str:
    return "'" + name if _FORMULA.match(name) else name


def number_in(cell: str) -> float | None:
    """The number in a cell, with either decimal mark. R prints a zero of a sparse matrix as a dot."""
    try:
        return float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return {".": 0.0, "false": 0.0, "true": 1.0}.get(cell.lower())


def is_number(cell: str) -> bool:
    return number_in(cell) is not None
