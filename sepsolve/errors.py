"""What can go wrong, apart from a plain "no"."""

import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input, with the place where it was met if that is known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause

    def at(self, source: str | None, line: int | None = None) -> "InputError":
        """The same error, placed unless it has a place already."""
        return InputError(self.cause, self.source or source, self.line or line)


class LimitReached(Exception):
    """The answer is unknown. `established` holds what was proved before the limit."""

    def __init__(self, reason: str = "the time limit was reached", **established: object) -> None:
        super().__init__(reason)
        self.established = established


class Note(UserWarning):
    """Something about the input that its author should know, though it was read."""


def note(remark: str, source: str | None = None) -> None:
    warnings.warn(f"{source}: {remark}" if source else remark, Note, stacklevel=3)


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    from difflib import get_close_matches

    by_case = {word.casefold(): word for word in known}
    near = get_close_matches(name.casefold(), by_case, n=1, cutoff=0.5)
    return InputError(f"unknown {what} {name!r}" + (f"; did you mean {by_case[near[0]]!r}?" if near else ""))
