"""Where a source graph defeats a class, and what the source graph says there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, islice

from sepsolve.graphs.blankets import Range, split_ranges
from sepsolve.graphs.edges import REVERSED
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import minimal_separator
from sepsolve.graphs.tables import along
from sepsolve.graphs.walks import Trace
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.problem import Problem
from sepsolve.search.demands import _separator
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.shrinking import shrink

GIVEN_SETS = 32  # tried for each pair, the smallest first


def obstruction(problem: Problem, source: Graph, suspects: Sequence[str]) -> list[str]:
    """A few variables, near the suspects, on which the source's edges alone make the problem impossible.

    This is a guess at where a conflict lies: the edges that are left out may matter.
    """

    def defeats(some: list[str]) -> bool:
        kept = {*some, *problem.frame.latent}
        latent, selected = ([v for v in role if v in kept] for role in (source.latent, source.selected))
        like = Graph([e for e in source.edges if e[0] in kept and e[2] in kept], some, latent, selected)
        frame = Graph(variables=like.observed, latent=problem.frame.latent)
        lines = tuple(line for line in problem.lines if kept.issuperset(line.formula.names()))
        return not Finder(Requirements(replace(problem, frame=frame, like=like, lines=lines, only=()))).find()

    near = Trace(along(*REVERSED), source.steps, [v for v in suspects if v in source.steps]).entered
    nearest_first = list(dict.fromkeys([*(v for v, _ in near), *source.variables]))
    size = 8
    while not defeats(nearest_first[:size]):
        if size >= len(nearest_first):
            return []
        size += size // 2
    return [v for v in shrink(nearest_first[:size][::-1], defeats) if v in problem.frame.steps]


class Facts:
    """Statements that are true of the source graph."""

    def __init__(self, source: Graph, separation: str) -> None:
        self.source, self.separation = source.under(separation), separation
        self._nearest: Callable[[str, str], tuple[str, ...] | None] = cache(
            lambda x, y: minimal_separator(self.source, x, y)
        )

    def separations(self, among: Sequence[str]) -> Iterator[Formula]:
        """For each separable pair, the separator next to either of the two."""
        for x, y in self._separable(among):
            yield from (Independent((x,), (y,), self._nearest(*pair) or ()) for pair in ((x, y), (y, x)))

    def denied_by(self, graph: Graph, among: Sequence[str]) -> Iterator[Formula]:
        """Statements about these variables that the graph gets wrong. A separation may need others given."""
        world, truth, ranges = World.of(graph, self.separation), World.of(self.source), []
        for x, y in self._separable(among):
            rest = [v for v in among if v not in (x, y)]
            subsets = chain.from_iterable(combinations(rest, size) for size in range(len(rest) + 1))
            for given in islice(subsets, GIVEN_SETS):
                if world.connected([x], [y], given):
                    ranges.append(Range(x, y, given, tuple(v for v in rest if v not in given)))
                elif truth.connected([x], [y], given):
                    yield Not(Independent((x,), (y,), given))
        ranges.sort(key=lambda part: len(part.given))
        for part in islice(split_ranges(self.source, ranges, separable=True), GIVEN_SETS):
            yield Independent((part.x,), (part.y,), _separator(self.source, part))

    def _separable(self, among: Sequence[str]) -> Iterator[tuple[str, str]]:
        return (pair for pair in combinations(among, 2) if self._nearest(*pair) is not None)
