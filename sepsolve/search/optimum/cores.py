"""Raising the lower bound by SAT, for soft lines of any form: of lines that clash, one must be paid for.

This is the OLL method of MaxSAT solvers, with the heaviest lines first.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sepsolve.clock import check_time
from sepsolve.encode.circuit import FALSE, TRUE
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Independent
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.optimum.standing import Standing
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements

EFFORT = 30_000  # in the refiner's units, each about a microsecond


class Wish(NamedTuple):
    """No more than `allowed` of these literals are false."""

    literals: tuple[int, ...]
    allowed: int = 0


class _Pausing(Finder):
    def attempt(self, *assumed: int) -> Generator[None, None, Graph | None]:
        """Like `find`, but it pauses as it goes, so that one hard call cannot hold up the other searches."""
        while True:
            with suppress(OutOfEffort):
                return self.solve(assumed, EFFORT)
            yield


def relax(hard: Problem, standing: Standing, plain: bool) -> Iterator[None]:
    """Settles the standing, and pauses after each `EFFORT` or less."""
    finder, costs = _Pausing(Requirements(hard), plain), standing.costs
    circuit, fixed = finder.circuit, hard.like or hard.only

    @cache
    def exceeded(literals: tuple[int, ...], allowed: int) -> int:
        if not 0 <= allowed < len(literals):
            return TRUE if allowed < 0 else FALSE
        if len(literals) == 1:
            return -literals[0]
        check_time()
        left, right = literals[: len(literals) // 2], literals[len(literals) // 2 :]
        splits = ([exceeded(left, k), exceeded(right, allowed - k - 1)] for k in range(-1, allowed + 1))
        return circuit.any([circuit.all(both) for both in splits])

    wishes: Counter[Wish] = Counter()  # a graph costs at least `bound`, plus the weights of those it breaks
    bound, broken = 0, set(standing.broken)
    for position, (line, weight) in enumerate(zip(costs.lines, costs.weights, strict=True)):
        check_time()
        if fixed and isinstance(costs.atoms[position][0], Independent):  # all graphs agree on it
            bound += weight * (position in broken)
        elif weight:
            wishes[Wish((finder.literal(line.formula),))] += weight
    standing.prove(bound)
    delayed: Counter[Wish] = Counter()  # these wait, as clashes among plainer wishes are easier to find
    level = max(wishes.values(), default=0)
    while not standing.settled:
        assumed = {-exceeded(*wish): wish for wish, weight in wishes.most_common() if weight >= level}
        finder.prefer(standing.graph.edges)
        if graph := (yield from finder.attempt(*assumed)):
            standing.offer(graph)
            if not delayed:
                level = (max((weight for weight in wishes.values() if weight < level), default=0) + 1) // 2
            wishes, delayed = wishes + delayed, Counter()
        else:
            core = yield from _small_core(finder, list(assumed), standing)
            clashing = [assumed[literal] for literal in core]
            weight = min(wishes[wish] for wish in clashing)
            wishes -= dict.fromkeys(clashing, weight)
            for literals, allowed in (*clashing, Wish(tuple(core))):
                if allowed + 1 < len(literals):
                    delayed[Wish(literals, allowed + 1)] += weight
            bound += weight
            standing.prove(bound)
        yield


def _small_core(
    finder: _Pausing, assumed: Sequence[int], standing: Standing
) -> Generator[None, None, list[int]]:
    """After a failure: assumptions that clash, none of which can be dropped. The last are dropped first."""

    def clashing(literals: Sequence[int]) -> list[int]:
        core = finder.refiner.solver.core()
        return [literal for literal in literals if literal in core]

    needed: list[int] = []
    rest = clashing(assumed)
    while rest:
        literal = rest.pop()
        yield
        if graph := (yield from finder.attempt(*needed, *rest)):
            standing.offer(graph)
            needed.append(literal)
        else:
            rest = clashing(rest)
    return needed
