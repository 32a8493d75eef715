"""Streaming every way to put independent pieces of a graph together.

Nearly all the time goes into joining two ready tuples, and memory does not grow with the number of graphs.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, product

from sepsolve.clock import check_time
from sepsolve.graphs.edges import Edge

Edges = tuple[Edge, ...]
Table = list[Edges]  # all the ways to fill a piece
Choice = tuple[Edges, list["Piece"]]  # some edges, and the pieces that they leave open
Piece = Table | Callable[[], Iterable[Choice]]
_Pending = tuple[Callable[[], Iterable[Choice]], "_Pending"] | None

ROWS = 512  # tables of this length hide the cost of all else
EDGES = 1 << 18  # but no table holds many more edges than this


def streamed(rows: Callable[[], Iterator[Edges]]) -> Piece:
    """A piece from its rows: a table if they are few, and else drawn again each time they are needed."""

    def tables() -> Iterator[Table]:
        rest = rows()
        for first in rest:
            yield [first, *islice(rest, min(ROWS, EDGES // (len(first) + 1)))]

    some = list(islice(tables(), 2))
    return some[0] if len(some) == 1 else lambda: (((), [table]) for table in tables())


def combined(fixed: Edges, pieces: list[Piece]) -> Iterator[Table]:
    """Each way to fill the pieces, once, in short runs."""
    taken: list[Choice] = []
    levels: list[tuple[Iterator[Choice], _Pending]] = [(iter([(fixed, pieces)]), None)]
    while levels:
        check_time()
        choices, pending = levels[-1]
        del taken[len(levels) - 1 :]
        choice = next(choices, None)
        if choice is None:
            levels.pop()
            continue
        taken.append(choice)
        for piece in choice[1]:
            if callable(piece):
                pending = piece, pending
        if pending:
            levels.append((iter(pending[0]()), pending[1]))
        else:
            tables = [piece for _, some in taken for piece in some if not callable(piece)]
            yield from _joined(tuple(chain.from_iterable([edges for edges, _ in taken])), tables)


def _joined(start: Edges, tables: list[Table]) -> Iterator[Table]:
    tables.sort(key=len)
    longest = min(ROWS, 1 + EDGES // (1 + len(start) + sum([len(table[0]) for table in tables])))
    ends = tables.pop() if tables else [()]
    while tables and len(ends) * len(tables[-1]) <= longest:
        ends = [middle + end for middle in tables.pop() for end in ends]
    for middles in product(*tables):
        check_time()
        head = start + tuple(chain.from_iterable(middles))
        for first in range(0, len(ends), longest):
            yield [head + end for end in ends[first : first + longest]]
