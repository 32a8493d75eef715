"""Refuting a question in a window on a few variables.

Where most edges are free, a solver needs exponential time to see that no walk through the other variables
can help. A window sees it at once, as it treats every such detour as one edge.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sepsolve.encode.window import window_on
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.tester import Viewer, mentioned

WIDTHS = 5, 7, 8, 9  # of the window in each turn; a wider one is as hard as the problem itself
MOST_LINES = 400


class Glimpses:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    @cached_property
    def _needs(self) -> dict[Line, set[str]]:
        return {line: mentioned([line.formula]) for line in self.problem.lines}

    @cached_property
    def _lines_about(self) -> dict[str | None, list[Line]]:
        """Under None are the lines that bear on every window."""
        about: dict[str | None, list[Line]] = {v: [] for v in (None, *self.problem.frame.variables)}
        for line, some in self._needs.items():
            for v in some or [None]:
                about[v].append(line)
        return about

    def clash(self, claims: Sequence[Formula], suspects: Iterable[str], turn: int) -> list[Line] | None:
        """Lines that rule the claims out, if that shows around their variables or else the suspects."""
        every = self.problem.frame.variables
        inside = {v for claim in claims for v in claim.names()} or set(suspects)
        if turn >= len(WIDTHS) or not 0 < len(inside) <= WIDTHS[-1] or len(every) <= WIDTHS[1]:
            return None
        inside = self._widened(inside, WIDTHS[turn])
        variables = [v for v in every if v in inside]
        near = dict.fromkeys(line for v in (None, *variables) for line in self._lines_about[v])
        lines = [line for line in near if self._needs[line] <= inside][:MOST_LINES]
        viewer = Viewer(window_on(self.problem, variables))
        if viewer.satisfy([*claims, *(line.formula for line in lines)]):
            return None
        core = viewer.clashing(line.formula for line in lines)
        return [line for line in lines if line.formula in core]

    def _widened(self, inside: set[str], size: int) -> set[str]:
        """Takes in the line that needs the fewest new variables, and shares the most, while one fits."""
        while True:
            touching = (self._needs[line] for v in sorted(inside) for line in self._lines_about[v])
            partly = [some for some in touching if not some <= inside]
            best = min(partly, key=lambda some: (len(some - inside), -len(some)), default=None)
            if best is None or len(inside | best) > size:
                return inside
            inside = inside | best
