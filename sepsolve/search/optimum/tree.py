"""One branch-and-bound search of the kernel, which can be paused and started afresh."""

import ctypes
from array import array
from collections.abc import Iterable, Iterator
from mmap import mmap

from sepsolve.clock import check_time
from sepsolve.search.optimum import layout as at, native

SLICE = 30_000_000  # units of work, each about a nanosecond, between looks at the clock


class Tree:
    """Only graphs that cost less than `cutoff` are met. It may be lowered at any time."""

    def __init__(self, task: at.Task, by_gain: bool) -> None:
        n, words, self.size, instructions, rules = task.sizes
        self._task = task._replace(sizes=array("q", [*task.sizes[:4], rules | at.BY_GAIN * by_gain]))
        self._signed, levels = instructions + n * words, self.size + 1
        sizes = 4, *[levels * self.size] * 3, levels * 2, 3 * at.RELATIONS * n, 9 * n * words
        self._state = at.State(*map(_block, [*sizes, 2 * self._signed, instructions]))
        addresses = [each.buffer_info()[0] for each in self._task] + [*map(_address, self._state)]
        self._arrays = (ctypes.c_void_p * len(addresses))(*addresses)
        self._search = native.search()
        self.start([at.OPEN] * self.size, at.HARD)

    def start(self, status: Iterable[int], cutoff: int) -> None:
        self._state.status[: self.size] = array("q", status)
        self._state.control[at.DEPTH], self._state.control[at.PHASE] = 0, at.ENTER
        self.cutoff, self.done, self.spent = cutoff, False, 0

    def run(self, work: int) -> Iterator[int]:
        """The costs of the graphs met in about this much more work."""
        control, end = self._state.control, self.spent + work
        while self.spent < end and not self.done:
            check_time()
            control[at.CUTOFF] = self.cutoff
            control[at.WORK] = allowed = min(SLICE, end - self.spent)
            outcome = self._search(self._arrays)
            self.spent += allowed - control[at.WORK]
            self.done = outcome == at.DONE
            if outcome >= 0:
                yield outcome

    def found(self) -> list[int]:
        """The positions of the edges of the graph just met."""
        start = self._state.control[at.DEPTH] * self.size
        return [
            e for e, status in enumerate(self._state.status[start : start + self.size]) if status == at.IN
        ]

    def signature(self) -> bytes:
        """The same for two graphs just if they break the same lines."""
        return bytes(self._state.signatures[: self._signed])


def _block(size: int) -> memoryview:
    """Zeros that take up memory only once they are used: a search seldom goes deep."""
    return memoryview(mmap(-1, 8 * size + 8)).cast("q")


def _address(block: memoryview) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(block))
