"""Local worker processes that are replaced if they die, and never outlive their run."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Any

RESTARTS = 3


def _follow_parent() -> None:
    def leave_with_it() -> None:
        wait([parent.sentinel] if (parent := multiprocessing.parent_process()) else [])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_it, daemon=True).start()


def end_tracker() -> None:
    """Once all is cleaned up: multiprocessing's helper process would outlive this one by a moment."""
    if pid := getattr(resource_tracker._resource_tracker, "_pid", None):  # there is no public way to it
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


class Processes(Executor):
    """For the command line, which owns its process: shutting down kills all children of that process."""

    def __init__(self, workers: int) -> None:
        self.workers, self.restarts, self.lock = workers, 0, threading.RLock()
        self.pool: ProcessPoolExecutor | None = None

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        outer: Future[Any] = Future()

        def attempt() -> None:
            with self.lock:
                context = multiprocessing.get_context("spawn")
                self.pool = pool = self.pool or ProcessPoolExecutor(self.workers, context, _follow_parent)
            try:
                inner = pool.submit(function, *arguments, **named)
            except BrokenProcessPool as fault:
                inner = Future()
                inner.set_exception(fault)
            inner.add_done_callback(lambda done: finish(pool, done))

        def finish(pool: ProcessPoolExecutor, inner: Future[Any]) -> None:
            fault = inner.exception()
            with self.lock:
                if isinstance(fault, BrokenProcessPool) and pool is self.pool:
                    self.pool, self.restarts = None, self.restarts + 1
                again = isinstance(fault, BrokenProcessPool) and self.restarts <= RESTARTS
            if again:
                attempt()
            elif outer.set_running_or_notify_cancel():
                outer.set_exception(fault) if fault else outer.set_result(inner.result())

        attempt()
        return outer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self.lock:
            self.restarts, pool = RESTARTS + 1, self.pool
        for child in multiprocessing.active_children():
            child.kill()
        if pool:
            pool.shutdown()
