"""A job is done in parts. Each part yields a value, or splits into smaller parts, or both."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from os import cpu_count
from typing import TYPE_CHECKING, Any

from sepsolve.clock import check_time

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from sepsolve.parallel.checkpoint import Checkpoint

Part = Any
Outcome = tuple[Any, list[Part]]  # a value or None, and the parts that remain, in order


class Job(ABC):
    """To be shared, a job must be picklable, and its parts and values must survive JSON."""

    @abstractmethod
    def identity(self) -> str:
        """Text that is equal only for jobs whose parts mean the same."""

    @abstractmethod
    def run(self, part: Part, seconds: float | None) -> Outcome:
        """Does the part. If that would take longer than `seconds`, hands back smaller parts."""


@dataclass(frozen=True)
class Sharing:
    executor: "Executor | None"
    workers: int
    checkpoint: "Checkpoint | None"


_sharing: ContextVar[Sharing | None] = ContextVar("sharing", default=None)


@contextmanager
def sharing(
    executor: "Executor | None" = None, *, workers: int | None = None, checkpoint: "Checkpoint | None" = None
) -> Iterator[None]:
    """Inside the block, counts, lists, summaries and censuses run in parts on the executor.

    `workers` is how many parts it can run at once; by default, the cores of this machine.
    Finished parts are kept in the `checkpoint`, and not done again.
    """
    shared = Sharing(executor, workers or cpu_count() or 1, checkpoint) if executor or checkpoint else None
    token = _sharing.set(shared)
    try:
        yield
    finally:
        _sharing.reset(token)


def shared() -> Sharing | None:
    return _sharing.get()


def values(job: Job, parts: list[Part], here: bool = False) -> Iterator[Any]:
    """The values of these parts and of all that they split into, in order. `here` keeps the work unshared."""
    if (setting := shared()) and not here:
        from sepsolve.parallel.dispatch import dispatched

        yield from dispatched(job, parts, setting)
        return
    todo = parts[::-1]
    while todo:
        check_time()
        value, rest = job.run(todo.pop(), None)
        todo += reversed(rest)
        if value is not None:
            yield value
