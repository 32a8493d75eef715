"""Handing parts to an executor, and their values back in order."""

import logging
import pickle
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from time import monotonic
from typing import Any
from uuid import uuid4

from sepsolve.clock import check_time, time_left, time_limit
from sepsolve.errors import LimitReached
from sepsolve.parallel.jobs import Job, Outcome, Part, Sharing, sharing

SECONDS_A_PART = 30.0  # a running part cannot be cancelled, and is lost in a crash
AHEAD = 32  # finished parts, for each worker, that may wait for an earlier one
log = logging.getLogger("sepsolve")
_worker = threading.local()


def _work(token: str, pickled: bytes, part: Part, seconds: float, limit: float) -> tuple[Outcome, float]:
    """A worker keeps its last job, and with it what the solver has learned."""
    start = monotonic()
    job: Job = _worker.job if getattr(_worker, "token", None) == token else pickle.loads(pickled)
    _worker.token = None
    with time_limit(limit), sharing():
        outcome = job.run(part, seconds)
    _worker.token, _worker.job = token, job
    return outcome, monotonic() - start


@dataclass
class _Entry:
    part: Part
    future: "Future[tuple[Outcome, float]] | None" = None
    done: bool = False
    value: Any = None


def dispatched(job: Job, parts: list[Part], setting: Sharing) -> Iterator[Any]:
    queue = _Queue(job, parts, setting)
    try:
        while queue.entries:
            check_time()
            if not queue.entries[0].done:
                queue.advance()
            elif (value := queue.entries.popleft().value) is not None:
                yield value
    finally:
        for entry in queue.entries:
            if entry.future:
                entry.future.cancel()


class _Queue:
    def __init__(self, job: Job, parts: list[Part], setting: Sharing) -> None:
        self.job, self.executor, self.checkpoint = job, setting.executor, setting.checkpoint
        self.workers = setting.workers if self.executor else 1
        self.entries = deque(map(_Entry, parts))
        self.key = sha256(job.identity().encode()).hexdigest() if self.checkpoint else ""
        self.token, self.pickled = uuid4().hex, pickle.dumps(job) if self.executor else b""
        self.running: dict[Future[tuple[Outcome, float]], _Entry] = {}

    def advance(self) -> None:
        """Starts the earliest parts that are waiting, and takes in whatever has finished."""
        for entry in islice(self.entries, AHEAD * self.workers):
            if entry.done or entry.future:
                continue
            if self.checkpoint and (recorded := self.checkpoint.recall(self.key, entry.part)):
                return self._finish(entry, recorded)
            if self.executor is None:
                start = monotonic()
                return self._record(entry, self.job.run(entry.part, SECONDS_A_PART), monotonic() - start)
            if len(self.running) > self.workers:
                break
            entry.future = self.executor.submit(
                _work, self.token, self.pickled, entry.part, SECONDS_A_PART, time_left()
            )
            self.running[entry.future] = entry
        for future in wait(self.running, timeout=0.1, return_when=FIRST_COMPLETED).done:
            entry = self.running.pop(future)
            try:
                outcome, seconds = future.result()
            except LimitReached:
                raise
            except Exception as fault:
                raise LimitReached(f"a worker failed ({type(fault).__name__}: {fault})") from fault
            self._record(entry, outcome, seconds)

    def _record(self, entry: _Entry, outcome: Outcome, seconds: float) -> None:
        log.info("a part took %.3f s and left %d more", seconds, len(outcome[1]))
        if self.checkpoint:
            self.checkpoint.keep(self.key, entry.part, outcome)
        self._finish(entry, outcome)

    def _finish(self, entry: _Entry, outcome: Outcome) -> None:
        after = 1 + next(i for i, other in enumerate(self.entries) if other is entry)
        entry.done, entry.future, entry.value = True, None, outcome[0]
        self.entries.rotate(-after)
        self.entries.extendleft(map(_Entry, reversed(outcome[1])))
        self.entries.rotate(after)
