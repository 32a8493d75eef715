"""Many statements in one sweep, each a bit of an integer.

The blanket of x in a set holds the variables that are connected to x given the rest of that set.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANTERIORITY, CONNECTING, Table, against
from sepsolve.graphs.walks import bits, spread

T = TypeVar("T")
Cases = Mapping[str, int]
BITS_PER_BATCH = 1 << 28  # cases times variables


class Range(NamedTuple):
    """The statements about x and y whose given sets hold `given` and avoid `never`."""

    x: str
    y: str
    given: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


def cases_of(groups: Sequence[Iterable[str]]) -> dict[str, int]:
    """For each name, the groups that hold it, as bits."""
    held: dict[str, bytearray] = {}
    for position, group in enumerate(groups):
        byte, bit = position >> 3, 1 << (position & 7)
        for v in group:
            if v not in held:
                held[v] = bytearray(len(groups) // 8 + 1)
            held[v][byte] |= bit
    return {v: int.from_bytes(row, "little") for v, row in held.items()}


def batches(graph: Graph, items: Iterable[T]) -> Iterator[list[T]]:
    """`items` in lists short enough to be the cases of one sweep over `graph`."""
    size, rest = min(1 << 16, BITS_PER_BATCH // (len(graph.variables) + 1)), iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def closure(graph: Graph, table: Table, seeds: Cases) -> dict[str, int]:
    """In which cases each variable is a seed, or is reached from one."""
    reached = spread(table, graph.steps, seeds, {}, rank=graph.rank)
    return reached | {v: cases | reached.get(v, 0) for v, cases in seeds.items()}


def anterior_cases(graph: Graph, seeds: Sequence[Iterable[str]]) -> dict[str, int]:
    """For each variable, the groups to which it is anterior. Selected variables join every group."""
    every = dict.fromkeys(graph.selected, (1 << len(seeds)) - 1)
    return closure(graph, against(ANTERIORITY), cases_of(seeds) | every)


def blanket(graph: Graph, sources: Cases, inside: Cases) -> Cases:
    """In which cases each variable is connected to the source, given the other observed ones inside."""
    given = {v: inside[v] & ~sources.get(v, 0) for v in graph.observed if v in inside}
    return spread(
        CONNECTING, graph.steps, sources, given | dict.fromkeys(graph.selected, -1), rank=graph.rank
    )


def split_ranges(graph: Graph, ranges: Iterable[Range], separable: bool) -> Iterator[Range]:
    """The ranges that hold a separation, or those that do not.

    If any set of a range separates, then so does the one made of all that is anterior and allowed.
    """
    for batch in batches(graph, ranges):
        anterior = anterior_cases(graph, [(x, y, *given) for x, y, given, _ in batch])
        never = cases_of([r.never for r in batch])
        inside = {v: cases & ~never.get(v, 0) for v, cases in anterior.items()}
        joined = blanket(graph, cases_of([[r.x] for r in batch]), inside)
        connected = 0
        for y, cases in cases_of([[r.y] for r in batch]).items():
            connected |= cases & joined.get(y, 0)
        yield from (batch[i] for i in bits(connected ^ ((1 << len(batch)) - 1) if separable else connected))


def inseparable_pairs(graph: Graph, among: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs of these observed variables that no set separates, in their order."""
    # Such a pair is connected given everything else, which leaves few to test.
    sources = cases_of([[v] for v in among])
    joined = blanket(graph, sources, dict.fromkeys(graph.observed, -1))
    near = sorted((i, j) for j, y in enumerate(among) for i in bits(joined.get(y, 0)) if i < j)
    return [r[:2] for r in split_ranges(graph, (Range(among[i], among[j]) for i, j in near), separable=False)]
