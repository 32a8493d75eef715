"""An order of the edges under which a decision diagram stays narrow.

At each point a diagram must remember something of every variable that has edges both before and after it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from random import Random

from sepsolve.clock import check_time
from sepsolve.graphs.edges import Edge
from sepsolve.theorems.order import breadth_first_parts

Near = Mapping[str, Collection[str]]
MOST_TRIES = 200


def in_order(edges: Iterable[Edge]) -> list[Edge]:
    """Independent parts come one after another."""
    edges = list(edges)
    near: dict[str, dict[str, None]] = {}
    for a, _, b in edges:
        near.setdefault(a, {})[b] = near.setdefault(b, {})[a] = None
    parts = breadth_first_parts(near, near)
    part_of = {v: number for number, part in enumerate(parts) for v in part}
    inside: list[list[Edge]] = [[] for _ in parts]
    for edge in edges:
        inside[part_of[edge[0]]].append(edge)
    return [edge for part, some in zip(parts, inside, strict=True) for edge in _narrowest(near, part, some)]


def _narrowest(near: Near, part: list[str], edges: list[Edge]) -> list[Edge]:
    """The best of some greedy tries. They go on while they cost less than the diagram is likely to."""
    rng, best, least = Random(0), edges, _size(edges)
    for tries in range(MOST_TRIES):
        if tries * len(part) * len(edges) > least:
            break
        place = {v: position for position, v in enumerate(_greedy(near, part, rng))}
        for later_first in (True, False):
            order = sorted(edges, key=lambda e: sorted((place[e[0]], place[e[2]]), reverse=later_first))
            if (size := _size(order)) < least:
                best, least = order, size
    return best


def _size(edges: list[Edge]) -> int:
    """A guess at the number of nodes."""
    total = Counter(v for a, _, b in edges for v in (a, b))
    before: Counter[str] = Counter()
    size = bits = 0
    for a, _, b in edges:
        for v in (a, b):
            bits -= min(before[v], total[v] - before[v], 2)
            before[v] += 1
            bits += min(before[v], total[v] - before[v], 2)
        size += 1 << bits
    return size


def _greedy(near: Near, part: list[str], rng: Random) -> Iterator[str]:
    """Takes the variable that leaves the fewest half done. If the rest falls apart, small parts lead."""
    waiting = {v: len(near[v]) for v in part}  # neighbours that have no place yet
    placed: set[str] = set()

    def cost(v: str) -> float:
        closed = sum(waiting[w] == 1 for w in near[v] if w in placed)
        return (waiting[v] > 0) - closed + (2 * waiting[v] - len(near[v])) / 4 + rng.random()

    todo = [part]
    while todo:
        check_time()
        rest = todo.pop()
        v = min((v for v in rest if waiting[v] < len(near[v])), key=cost, default=rng.choice(rest))
        placed.add(v)
        for w in near[v]:
            waiting[w] -= 1
        yield v
        todo += sorted(breadth_first_parts(near, (w for w in rest if w != v)), key=len, reverse=True)
