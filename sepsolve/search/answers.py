"""Answers that carry their evidence."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sepsolve.display import Displayed
from sepsolve.graphs.graph import Graph
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem


@dataclass(frozen=True)
class Conflict(Displayed):
    """Lines that no graph satisfies, none of which can be dropped. It is false, as a graph is true."""

    problem: Problem

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.problem.lines

    def __bool__(self) -> bool:
        return False

    def text(self) -> list[str]:
        """A problem of its own, a line at a time."""
        return [*self.problem.header(), *map(str, self.lines)]

    def __str__(self) -> str:
        width = min(60, max((len(str(line)) for line in self.lines), default=0))
        placed = (f"{line!s:{width}}  # {line.place}" if line.place else str(line) for line in self.lines)
        return "\n".join([*self.problem.header(), *placed])


class Impossible(Exception):
    """The question needs a graph, and the set has none."""

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict

    def __str__(self) -> str:
        return f"no graph satisfies these lines:\n{self.conflict}"


@dataclass(frozen=True)
class Answer(Displayed):
    """Whether a claim holds in the graphs of a set. `share` is the exact fraction, if it was asked for."""

    example: Graph | None
    counterexample: Graph | None
    share: Fraction | None = None

    @property
    def answer(self) -> Literal["always", "sometimes", "never", "impossible"]:
        if self.example:
            return "sometimes" if self.counterexample else "always"
        return "never" if self.counterexample else "impossible"

    def __bool__(self) -> bool:
        """True for "always" alone."""
        return self.answer == "always"

    def __str__(self) -> str:
        return self.answer
