"""A graph packed into one array of integers, for separation queries in compiled code."""

from collections.abc import Callable
from functools import cache
from struct import pack
from typing import TYPE_CHECKING, Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from sepsolve.compiled import compiled
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE
from sepsolve.graphs.tables import CONNECTING

if TYPE_CHECKING:
    from sepsolve.graphs.graph import Graph

Integers = NDArray[np.int32]
CONNECTED, SEPARATED, REPEATED = range(3)

_STEPS = BACK, LINE, ARC, ARROW  # the first two lead to anterior variables
_STATES = len(CONNECTING.rows)
# A variable's flags: a bit for each state in which it was entered, then these.
_INSIDE, _GIVEN, _TARGET = (1 << (_STATES + i) for i in range(3))
_BLOCKED = -1
_LANDINGS = np.array(
    [
        [[_BLOCKED if s is None else s for s in row.get(step, (None, None))] for step in _STEPS]
        for row in CONNECTING.rows
    ],
    np.int8,
)
_ENDS = sum(1 << state for state in CONNECTING.ends)


@compiled
def _separated(packed: Integers, query: Integers) -> int:
    """`query` is x, y and the given variables; negative entries are padding.

    Only the anterior set of the query is searched, which holds every connecting walk.
    """
    n, selected = packed[0], packed[1]
    flags_at = 2 + selected + 2 * n + 1
    bounds, flags = packed[2 + selected : flags_at], packed[flags_at : flags_at + n]
    inside, queue = packed[flags_at + n : flags_at + 2 * n], packed[flags_at + 2 * n :]
    size, verdict = 0, SEPARATED
    for i in range(len(query) + selected):
        v = query[i] if i < len(query) else packed[2 + i - len(query)]
        if v >= 0 and flags[v]:
            verdict = REPEATED
        elif v >= 0:
            flags[v] = _INSIDE | (1 if i == 0 else _TARGET if i == 1 else _GIVEN)
            inside[size] = v
            size += 1
    done = 0
    while done < size:
        v = inside[done]
        done += 1
        for at in range(bounds[2 * v], bounds[2 * v + 1]):
            w = packed[at] >> 2
            inside_before = flags[w] & _INSIDE
            flags[w] |= _INSIDE
            if not inside_before:
                inside[size] = w
                size += 1
    queue[0], done, waiting = query[0] << 2, 0, 1
    while done < waiting and verdict == SEPARATED:
        v, state = queue[done] >> 2, queue[done] & 3
        done += 1
        for at in range(bounds[2 * v], bounds[2 * v + 2]):
            w = packed[at] >> 2
            flag = flags[w]
            if flag:
                landed = _LANDINGS[state, packed[at] & 3, 1 if flag & _GIVEN else 0]
                if landed != _BLOCKED and not flag >> landed & 1:
                    if flag & _TARGET and _ENDS >> landed & 1:
                        verdict = CONNECTED
                    flags[w] = flag | 1 << landed
                    queue[waiting] = w << 2 | landed
                    waiting += 1
    for i in range(size):
        flags[inside[i]] = 0
    return verdict


def _one(packed: Integers, query: bytes) -> int:
    return _separated(packed, np.frombuffer(query, np.int32))


@compiled
def _many(packed: Integers, queries: Integers, verdicts: NDArray[np.int8]) -> None:
    for i in range(len(queries)):
        verdicts[i] = _separated(packed, queries[i])


@cache
def _entry() -> Callable[[Integers, bytes], int]:
    """The machine code itself: choosing it by the types of the arguments would cost more than a query.

    It holds the interpreter's lock, so threads cannot meet in the scratch.
    """
    signature = types.int32[::1], types.Bytes(types.uint8, 1, "C", readonly=True)
    return compiled(_one, nogil=False).compile(signature)  # type: ignore[attr-defined, no-any-return]


class Packed:
    """The array holds the sizes, the selected variables, the bounds of the steps, scratch, and the steps."""

    def __init__(self, graph: "Graph") -> None:
        number = {v: i for i, v in enumerate(graph.variables)}
        n, head = len(number), [len(number), len(graph.selected), *map(number.__getitem__, graph.selected)]
        scratch = (2 + _STATES) * n
        first = len(head) + 2 * n + 1 + scratch
        bounds: list[int] = []
        steps: list[int] = []
        for leaving in graph.steps.values():
            for some in (_STEPS[:2], _STEPS[2:]):
                bounds.append(first + len(steps))
                steps += [number[w] << 2 | _STEPS.index(step) for step, w, _ in leaving if step in some]
        self.array = np.array([*head, *bounds, first + len(steps), *[0] * scratch, *steps], np.int32)
        self.code = {v: pack("i", number[v]) for v in graph.observed}

    def single(self) -> Callable[[Any, Any, Any], int]:
        """The test of one statement. Anything but known names raises `KeyError` or `TypeError`."""
        array, code, entry, join = self.array.copy(), self.code.__getitem__, _entry(), b"".join

        def test(x: str, y: str, given: list[str]) -> int:
            return entry(array, join(map(code, (x, y, *given))))

        return test

    def many(self, queries: Integers) -> NDArray[np.int8]:
        verdicts = np.empty(len(queries), np.int8)
        _many(self.array.copy(), queries, verdicts)
        return verdicts
