"""Answers that may be unknown."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from math import inf
from typing import Any, Literal

from sepsolve.clock import check_time, time_left, time_limit
from sepsolve.display import Displayed
from sepsolve.errors import LimitReached
from sepsolve.solvers.arithmetic import GaveUp

DEFAULT_SECONDS = 60  # z3 may never finish, so these questions always have a limit


@dataclass(frozen=True)
class Verdict(Displayed):
    """`by` names the argument in a word, and `reason` gives it for people."""

    answer: Literal["yes", "no", "unknown"]
    by: str
    reason: str

    def __bool__(self) -> bool:
        """Raises `LimitReached` for "unknown", which must not pass for "no"."""
        if self.answer == "unknown":
            raise LimitReached(self.reason)
        return self.answer == "yes"

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: _plain(value) for name, value in values.items() if value is not None}

    def __str__(self) -> str:
        return f"{self.answer}: {self.reason}"


def _plain(value: Any) -> Any:
    if hasattr(value, "to_json"):
        return value.to_json()
    return value._asdict() if hasattr(value, "_asdict") else value


@contextmanager
def bounded(timeout: float | None) -> Iterator[None]:
    with time_limit(DEFAULT_SECONDS if timeout is None and time_left() == inf else timeout):
        yield


@contextmanager
def attempt(number: int) -> Iterator[None]:
    """A slice of time, longer for each later attempt. The block is left quietly if it ends or z3 gives up."""
    with time_limit(1.3 ** min(number, 50)):
        try:
            yield
        except LimitReached as limit:
            if time_left() > 0 and not isinstance(limit, GaveUp):
                raise
    check_time()
