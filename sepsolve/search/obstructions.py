"""Where a source graph defeats a class, and what the source graph says there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice

from sepsolve.graphs.blankets import Range, split_ranges
from sepsolve.graphs.edges import BACK, REVERSED
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import minimal_separator
from sepsolve.graphs.tables import ANTERIORITY, against, along
from sepsolve.graphs.walks import Trace
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Ancestor, Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.demands import separator_in
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.shrinking import shrink
from sepsolve.subsets import subsets

BALL = 12
GIVEN_SETS = 32  # tried for each pair, the smallest first


class Obstructions:
    """Sets of a few variables on which the source's edges alone make the problem impossible.

    Each is a guess at where a conflict lies: the edges that are left out may matter.
    """

    def __init__(self, problem: Problem, source: Graph) -> None:
        self.problem, self.source = problem, source

    def nearest(self, suspects: Sequence[str]) -> list[str]:
        order, size = list(dict.fromkeys([*self._around(suspects), *self.source.variables])), 8
        while not self._defeats(order[:size]):
            if size >= len(order):
                return []
            size += size // 2
        return self._shrunk(order[:size])

    def around_paths(self, lines: Iterable[Line]) -> Iterator[list[str]]:
        """A path from a to b would open the nearest collider above a, wherever b lies."""
        source = self.source
        for claim in (part for line in lines for part in line.formula.conjuncts()):
            if isinstance(claim, Ancestor) and {claim.a, claim.b} <= set(source.observed):
                above = Trace(against(ANTERIORITY), source.steps, [claim.a])
                for v, _ in above.entered:
                    for x, y in combinations(source.neighbours(v, BACK), 2):
                        rest = set(source.anterior([x, y, claim.b])) & set(source.observed) - {x, y}
                        if v not in rest and {x, y} <= set(source.observed) and source.separated(x, y, rest):
                            path = above.walk(v).steps if v != claim.a else ()
                            yield [claim.a, claim.b, x, y, *(w for _, _, w in path)]

    def small(self) -> Iterator[list[str]]:
        """Those that lie within a short distance of one variable."""
        covered: set[str] = set()
        for v in self.source.variables:
            if v not in covered:
                ball = self._around([v])[:BALL]
                covered.update(ball[: BALL // 3])
                if self._defeats(ball):
                    yield (found := self._shrunk(ball))
                    covered.update(found)

    def _around(self, centre: Sequence[str]) -> list[str]:
        steps = self.source.steps
        return [v for v, _ in Trace(along(*REVERSED), steps, [v for v in centre if v in steps]).entered]

    def _shrunk(self, nearest_first: list[str]) -> list[str]:
        return [v for v in shrink(nearest_first[::-1], self._defeats) if v in self.problem.frame.steps]

    def _defeats(self, some: list[str]) -> bool:
        problem, source = self.problem, self.source
        inside, kept = set(some), {*some, *problem.frame.latent}
        latent, selected = ([v for v in role if v in inside] for role in (source.latent, source.selected))
        like = Graph([e for e in source.edges if e[0] in inside and e[2] in inside], some, latent, selected)
        frame = Graph(variables=like.observed, latent=problem.frame.latent)
        lines = tuple(line for line in problem.lines if kept.issuperset(line.formula.names()))
        return not Finder(Requirements(replace(problem, frame=frame, like=like, lines=lines, only=()))).find()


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
            for given in islice(subsets(rest), GIVEN_SETS):
                if world.connected([x], [y], given):
                    ranges.append(Range(x, y, given, tuple(v for v in rest if v not in given)))
                elif truth.connected([x], [y], given):
                    yield Not(Independent((x,), (y,), given))
        ranges.sort(key=lambda part: len(part.given))
        for part in islice(split_ranges(self.source, ranges, separable=True), GIVEN_SETS):
            yield Independent((part.x,), (part.y,), separator_in(self.source, part))

    def _separable(self, among: Sequence[str]) -> Iterator[tuple[str, str]]:
        return (pair for pair in combinations(among, 2) if self._nearest(*pair) is not None)
