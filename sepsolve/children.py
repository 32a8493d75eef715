"""Child processes that end at the time limit or on Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from subprocess import Popen
from typing import TypeVar

from sepsolve.clock import SECONDS_TO_STOP, aside

T = TypeVar("T")


def with_child(start: Callable[[], Popen[bytes]], talk: Callable[[Popen[bytes]], T]) -> T:
    """Starts the child off the main thread, as Ctrl-C inside `Popen` would lose hold of it."""
    started: Future[Popen[bytes]] = Future()

    def run() -> T:
        with start() as child:
            started.set_result(child)
            return talk(child)

    def stop() -> None:
        with suppress(TimeoutError):
            started.result(SECONDS_TO_STOP).kill()

    return aside(run, stop)
