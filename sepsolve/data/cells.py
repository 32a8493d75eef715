"""Delimited text as rows of cells, and cells as numbers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sepsolve.clock import check_time
from sepsolve.errors import InputError, unknown
from sepsolve.graphs.edges import spell
from sepsolve.graphs.graph import check_names

_NUMBER = r"[-+−]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
is_number = re.compile(_NUMBER).fullmatch
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'"[^"]*"|\S+')
_SPACED_NUMBERS = re.compile(rf"(?:^|\t) *{_NUMBER} +{_NUMBER}(?:\s|$)")
_COMMENT = ("#", "//")


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows_of(text: str, source: str | None) -> Iterator[Row]:
    """The rows that hold something, split at tabs, semicolons, commas or else spaces."""
    delimiter = delimiter_of(text)
    lines = io.StringIO(text, newline=None)
    rows = _delimited(lines, delimiter, source) if delimiter else _spaced(lines)
    return (row for row in rows if any(row.cells) and not _is_comment(row.cells, delimiter))


def _spaced(lines: Iterable[str]) -> Iterator[Row]:
    return (Row(n, [word.strip('"') for word in _WORD.findall(line)]) for n, line in enumerate(lines, 1))


def _is_comment(cells: Sequence[str], delimiter: str | None) -> bool:
    # A spreadsheet's row may well start with "#" or "#N/A".
    return cells[0].startswith(_COMMENT) and (
        delimiter is None or not any(cells[1:]) or cells[0].startswith(("# ", "// "))
    )


def _delimited(lines: Iterable[str], delimiter: str, source: str | None) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            check_time()
            yield Row(start, [cell.strip() for cell in cells])
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"cannot split this row into cells ({error}); is a quote open?", source, start
        ) from None


def delimiter_of(text: str) -> str | None:
    lines = (_QUOTED.sub("q", line).strip(" \n") for line in io.StringIO(text, newline=None))
    sample = list(islice((s for s in lines if re.search(r"[\t;, ]", s) and not s.startswith(_COMMENT)), 200))
    if any(map(_SPACED_NUMBERS.search, sample)):
        return None
    return next((d for d in "\t;," if 2 * sum(d in line for line in sample) >= max(len(sample), 1)), None)


def plain(number: str) -> str:
    """A cell that `is_number`, as Python reads it."""
    return number.replace(",", ".").replace("−", "-")


def checked_names(cells: Iterable[str], source: str | None, line: int | None) -> tuple[str, ...]:
    """The cells as the names of variables. A name wrapped in its cell is put on one line."""
    found = [" ".join(cell.split()) for cell in cells]
    seen: set[str] = set()
    for name in found:
        if name in seen:
            raise InputError(f"two columns are named {spell(name)}", source, line)
        seen.add(name)
    try:
        check_names(found)
    except InputError as error:
        raise error.at(source, line) from None
    return tuple(found)


def positions(wanted: Iterable[str], names: Sequence[str], source: str | None) -> list[int]:
    place = {name: i for i, name in enumerate(names)}
    try:
        return [place[name] for name in wanted]
    except KeyError as error:
        raise unknown("column", error.args[0], names).at(source) from None
