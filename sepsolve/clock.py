"""Time limits. Long loops call `check_time`; each thread keeps its own deadline."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from math import inf
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

from sepsolve.errors import LimitReached

T = TypeVar("T")
SECONDS_TO_STOP = 1
_deadline = ContextVar("deadline", default=inf)
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Work inside the block raises `LimitReached` after `seconds`. Limits nest; the earliest wins."""
    token = _deadline.set(min(_deadline.get(), inf if seconds is None else monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def time_left() -> float:
    return _deadline.get() - monotonic()


def check_time() -> None:
    if monotonic() > _deadline.get() or ((abandoned := _abandoned.get()) and abandoned.is_set()):
        raise LimitReached


def aside(work: Callable[[], T], stop: Callable[[], object] | None = None) -> T:
    """Does work that cannot always look at the clock in another thread, so that this one can.

    At the time limit or on Ctrl-C, `stop` is called and given a moment to act. Work without one is left to
    end at its next `check_time`. Long calls in the work must release the interpreter's lock.
    """
    done, abandoned = Event(), Event()
    results: list[T] = []
    faults: list[BaseException] = []

    def run() -> None:
        _abandoned.set(abandoned)
        try:
            results.append(work())
        except BaseException as fault:
            if not abandoned.is_set():
                faults.append(fault)
        finally:
            done.set()

    check_time()
    try:
        Thread(target=copy_context().run, args=[run], daemon=True).start()
        while not done.wait(max(0, min(0.1, time_left()))):
            check_time()
    except BaseException:
        abandoned.set()
        if stop:
            stop()
            done.wait(SECONDS_TO_STOP)
        raise
    if faults:
        raise faults.pop()
    return results[0]


def limited(items: Iterator[T], seconds: float | None) -> Iterator[T]:
    """`items` under a time limit that does not leak into the caller's code between them."""
    end = inf if seconds is None else monotonic() + seconds
    while True:
        with time_limit(end - monotonic()):
            check_time()
            try:
                item = next(items)
            except StopIteration:
                return
        yield item
