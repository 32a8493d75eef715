"""Tables with a row for each edge."""

import re
from itertools import islice
from typing import NamedTuple

from sepsolve import limits
from sepsolve.errors import InputError
from sepsolve.formats.capacity import kind_of, links_of, need_observed
from sepsolve.formats.catalogue import CODINGS
from sepsolve.formats.sketch import Model, Sketch, listed
from sepsolve.formats.tables import Row, each_row, inert, is_number, read_rows, write_rows
from sepsolve.graphs.edges import spell
from sepsolve.graphs.pattern import MARKS, sign

_HEADERS = [
    ("from", "to"),
    ("source", "target"),
    ("parent", "child"),
    ("cause", "effect"),
    ("node1", "node2"),
]
_TYPE_HEADERS = ("type", "edge", "edgetype", "interaction")
_WORDS = {"->": "directed", "<->": "bidirected", "--": "undirected"}
_TYPES = MARKS | {word: MARKS[shown] for shown, word in _WORDS.items()}
_TYPES |= {"-->": MARKS["->"], "<--": MARKS["<-"], "---": MARKS["--"], "unknown": MARKS["--"]}
_KINDS = {"undirected": "graph", "unknown": "pdag"}


class _Layout(NamedTuple):
    body: list[Row]
    width: int
    first: int
    second: int
    type: int | None


def read(text: str) -> Sketch:
    if 2 * text.count("\n") > limits.GRAPH_VARIABLES:
        _check_size(text)
    rows, sketch = read_rows(text), Sketch(two_way_lines=True)
    body, width, *columns = _headed(rows) or _bare(rows, sketch)
    alone: list[str] = []
    for number, cells in body:
        if len(cells) > width:
            raise InputError(
                "this row has too many cells; put a name with a separator in quotes", line=number
            )
        a, b, word = (cells[i] if i is not None and i < len(cells) else "" for i in columns)
        if _plain([a, b]) in map(list, _HEADERS) and not word[:1].islower():
            continue  # tables that were pasted together repeat the header
        if a and b:
            _join(sketch, a, word.lower(), b, number)
        elif a or b:
            sketch.add(a or b)
            alone.append(spell(a or b))
    if alone:
        sketch.notes.append(f"a row with one name adds a variable and no edge: {listed(alone, 4)}")
    return sketch


def _check_size(text: str) -> None:
    """Counts the names in a long table before all its rows are held in memory."""
    top = list(islice(each_row(text), 100))
    body, _, *ends, _ = _headed(top) or _Layout(top, 2, 0, 0, None)  # with no header, the first column
    variables: set[str] = set()
    for _, cells in islice(each_row(text), len(top) - len(body), None):
        variables.update(cells[i] for i in ends if i < len(cells) and cells[i])
        limits.check_variables(variables)


def _plain(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s_]", "", cell.lower()) for cell in cells]


def _headed(rows: list[Row]) -> _Layout | None:
    for position, (_, cells) in enumerate(rows[:50], 1):
        words, body = _plain(cells), rows[position:]
        for first, second in _HEADERS:
            if first in words and second in words:
                # R's write.table numbers the rows, and gives that column no header.
                if all(len(row) == len(words) + 1 and row[0] == str(i) for i, (_, row) in enumerate(body, 1)):
                    words.insert(0, "")
                typed = next((i for i, word in enumerate(words) if word in _TYPE_HEADERS), None)
                ends = words.index(first), words.index(second)
                signs = (i for i in range(len(words)) if i not in ends and _holds_signs(body, i))
                return _Layout(body, len(words), *ends, next(signs, typed))
    return None


def _holds_signs(rows: list[Row], column: int) -> bool:
    return any(len(cells) > max(column, 2) and cells[column] in _TYPES for _, cells in rows)


def _bare(rows: list[Row], sketch: Sketch) -> _Layout:
    """Without a header: two names, perhaps with a sign, a weight or networkx's `{}`."""
    numeric = [cells for _, cells in rows if len(cells) > 1 and all(map(is_number, cells[1:]))]
    if numeric and (len(numeric[-1]) > 3 or len(numeric) <= len(numeric[-1]) + 1) and len(numeric) > 1:
        raise InputError(
            "this looks like a matrix, and tools code edges in ways that its numbers cannot tell apart; "
            f"give --from {'|'.join(CODINGS)} (or, for a list of edges, add the header from,to; "
            "for data, use --data)"
        )
    if not rows:
        return _Layout(rows, 2, 0, 1, None)
    number, cells = rows[0]
    below = {v for _, row in rows[1:] for v in row}
    if not any(_holds_signs(rows[:1], i) for i in (1, 2)) and below.isdisjoint(cells[:2]):
        cause = "this row could be a header or an edge; put the header from,to above the edges"
        raise InputError(cause, line=number)
    sketch.notes.append("there is no header such as from,to, so every row is read as an edge")
    if _holds_signs(rows, 1):
        return _Layout(rows, 3, 0, 2, 1)
    if _holds_signs(rows, 2):
        return _Layout(rows, 3, 0, 1, 2)
    weighted = all(is_number(cells[2]) or cells[2] == "{}" for _, cells in rows if len(cells) > 2)
    return _Layout(rows, 2 + weighted, 0, 1, None)


def _join(sketch: Sketch, a: str, word: str, b: str, number: int) -> None:
    if word and word not in _TYPES:
        cause = (
            f"{word!r} is no type of edge; use directed, bidirected, undirected, unknown or a sign like o->"
        )
        raise InputError(cause, line=number)
    sketch.join(a, _TYPES[word or "->"], b, number)
    sketch.two_way_lines &= not word
    if word in _KINDS:
        if sketch.kind not in (None, _KINDS[word]):
            raise InputError("unknown and undirected edges cannot stand in one graph", line=number)
        sketch.kind = _KINDS[word]


def write(model: Model) -> str:
    need_observed(model)
    links = links_of(model)
    words = _WORDS | {"--": "unknown"} if kind_of(model) == "pdag" else _WORDS
    joined = {v for a, _, _, b in links for v in (a, b)}
    edges = [[inert(a), inert(b), words.get(sign(x, y)) or inert(sign(x, y))] for a, x, y, b in links]
    alone = [[inert(v), "", ""] for v in model.variables if v not in joined]
    return write_rows(model, [["from", "to", "type"], *edges, *alone])
