"""Many statements at once: a variable x, a set, and what x is connected to given the rest of that set.

Values are sets of cases, as in `walks.spread`. With integers, each bit is a statement of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any

from sepsolve.clock import check_time
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANTERIORITY, CONNECTING, against
from sepsolve.graphs.walks import Steps, bits, spread

Cases = Mapping[str, Any]
BITS_PER_BATCH = 1 << 28  # cases times variables


def anterior_cases(steps: Steps[Any], seeds: Cases, false: Any = 0) -> dict[str, Any]:
    """In which cases each variable is a seed, or anterior to one."""
    inside = spread(against(ANTERIORITY), steps, seeds, {}, false)
    return inside | {v: cases | inside.get(v, false) for v, cases in seeds.items()}


def blanket(
    frame: Graph, steps: Steps[Any], sources: Cases, inside: Cases, true: Any, false: Any = 0
) -> Cases:
    """In which cases each variable is connected to the source, given the other observed ones inside."""
    given = {v: inside[v] for v in frame.observed if v in inside}
    given |= {v: given[v] & ~cases for v, cases in sources.items() if v in given}
    return spread(CONNECTING, steps, sources, given | dict.fromkeys(frame.selected, true), false)


def cases_of(groups: Sequence[Sequence[str]]) -> dict[str, int]:
    """For each name, the groups that hold it, as bits."""
    held: dict[str, bytearray] = {}
    for position, group in enumerate(groups):
        byte, bit = position >> 3, 1 << (position & 7)
        for v in group:
            if v not in held:
                held[v] = bytearray(len(groups) // 8 + 1)
            held[v][byte] |= bit
    return {v: int.from_bytes(row, "little") for v, row in held.items()}


def batches(graph: Graph, items: Iterator[Any]) -> Iterator[list[Any]]:
    """`items` in lists short enough to be the cases of one sweep over `graph`."""
    size = min(1 << 16, BITS_PER_BATCH // (len(graph.variables) + 1))
    while batch := list(islice(items, size)):
        check_time()
        yield batch


def inseparable_pairs(graph: Graph, among: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs of these observed variables that no set separates, in their order."""
    rank = {v: i for i, v in enumerate(among)}
    pairs: list[tuple[str, str]] = []
    for batch in batches(graph, combinations(among, 2)):
        every = (1 << len(batch)) - 1
        seeds = cases_of(batch) | dict.fromkeys(graph.selected, every)
        sources, targets = (cases_of([pair[i : i + 1] for pair in batch]) for i in (0, 1))
        joined = blanket(graph, graph.steps, sources, anterior_cases(graph.steps, seeds), every)
        pairs += (batch[i] for y, cases in targets.items() for i in bits(cases & joined.get(y, 0)))
    return sorted(pairs, key=lambda pair: (rank[pair[0]], rank[pair[1]]))
