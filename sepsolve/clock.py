"""Time limits. Long loops call `check_time`; each thread keeps its own deadline."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import TypeVar

from sepsolve.errors import LimitReached

T = TypeVar("T")
_deadline = ContextVar("deadline", default=inf)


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
    if monotonic() > _deadline.get():
        raise LimitReached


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
