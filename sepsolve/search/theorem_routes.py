"""Routes that answer by theorems what they can, and leave the rest to the general route."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from math import prod
from random import Random

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL
from sepsolve.graphs.walks import bits
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import And, Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.search.route import Route, Run
from sepsolve.search.summary import Summary, Tally, marks_of, pairs_of
from sepsolve.theorems.chains import largest_chain_graph
from sepsolve.theorems.dag_sets import Product
from sepsolve.theorems.descent import Reach, forked
from sepsolve.theorems.knowledge import DagClass, OutOfReach
from sepsolve.theorems.mark_changes import Group, MagClass
from sepsolve.theorems.pag import SharedMarks

ROWS_TO_WALK = 1 << 14  # a group of circles with more ways to fill it is left to the solver
_STEPS = {(TAIL, HEAD): ARROW, (HEAD, TAIL): BACK, (HEAD, HEAD): ARC, (TAIL, TAIL): LINE}


class TheoremRoute(Route):
    def conflict(self) -> list[Line]:
        """A conflict must rest on lines alone, so no theorem has a part in it."""
        general = Route(self.problem)
        assert general.member is None
        return general.conflict()


class EmptyRoute(TheoremRoute):
    name = "skeleton and colliders, which no graph of the class can match"
    member = None


class DagRoute(TheoremRoute):
    """Raises `OutOfReach` if the problem's lines need a solver."""

    name = "skeleton and colliders, Meek's rules and clique-picking"

    def __init__(self, problem: Problem, dags: DagClass) -> None:
        super().__init__(problem)
        self.dags, self.formulas = dags, [line.formula for line in problem.lines]
        self.set = dags.where(self.formulas)

    @cached_property
    def member(self) -> Graph | None:
        return self._first(self.set)

    def find(self, claim: Formula) -> Graph | None:
        try:
            return self._first(self.dags.where([*self.formulas, claim]))
        except OutOfReach:
            return super().find(claim)

    def _first(self, some: Product | None) -> Graph | None:
        return self.problem.frame.variant(some.first()) if some else None

    def count(self) -> int:
        return self.set.count if self.set else 0

    def runs(self) -> Iterator[Run]:
        return self.set.runs() if self.set else iter(())

    def sample(self, size: int, rng: Random) -> Run:
        assert self.set
        return [self.set.sample(rng) for _ in range(size)]

    def summary(self, edges_only: bool) -> Summary:
        assert self.set
        possible = {(a, ARROW, b) for a, b in self.set.arrows()}
        return _summary(self.problem, possible, None if edges_only else self.set.reach(self.dags.descents))


class NarrowedRoute(TheoremRoute):
    """The general route, told which edges the equivalents of `source` can have."""

    def __init__(self, problem: Problem, source: Graph) -> None:
        super().__init__(problem)
        self.source = source

    def possible(self) -> set[Edge]:
        raise NotImplementedError

    @cached_property
    def finder(self) -> Finder:
        finder, possible = Finder(Requirements(self.problem)), self.possible()
        for candidate, literal in finder.edges.items():
            if candidate not in possible:
                finder.learn(-literal)
        return finder

    @cached_property
    def member(self) -> Graph | None:
        if self.problem.lines or self.problem.only:
            return self.finder.find()
        return self.problem.frame.variant(self.source.edges)


class ChainRoute(NarrowedRoute):
    name = "Frydenberg's complexes and the largest chain graph, then " + Route.name

    def possible(self) -> set[Edge]:
        largest = largest_chain_graph(self.source).edges
        return {*largest, *(edge(a, s, b) for a, kind, b in largest if kind == LINE for s in (ARROW, BACK))}


class PagRoute(NarrowedRoute):
    name = "latent projection and the PAG, then " + Route.name

    @cached_property
    def pag(self) -> SharedMarks:
        return SharedMarks(self.source)

    def possible(self) -> set[Edge]:
        return {
            found
            for a, _, b in self.source.edges
            for (at_a, at_b), step in _STEPS.items()
            if self.pag.mark(a, b) in (at_a, CIRCLE) and self.pag.mark(b, a) in (at_b, CIRCLE)
            if (found := edge(a, step, b))[1] in self.problem.graph_class.kinds
        }


class MagRoute(PagRoute):
    """For a whole class of MAGs without lines. There every edge that fits the PAG occurs."""

    name = "latent projection, the PAG and mark changes"

    @cached_property
    def mags(self) -> MagClass:
        return MagClass(self.source, self.pag)

    def _tables(self) -> list[Run] | None:
        tables = []
        for group in self.mags.groups:
            tables.append(list(islice(group.rows(), ROWS_TO_WALK + 1)))
            if len(tables[-1]) > ROWS_TO_WALK:
                return None
        return tables

    def count(self) -> int:
        tables = self._tables()
        return super().count() if tables is None else prod(map(len, tables))

    def runs(self) -> Iterator[Run]:
        return self.mags.runs()

    def sample(self, size: int, rng: Random) -> Run:
        if (tables := self._tables()) is None:
            return super().sample(size, rng)
        drawn: Run = []
        for _ in range(size):
            check_time()
            drawn.append(self.mags.fixed + tuple(chain.from_iterable(map(rng.choice, tables))))
        return drawn

    def summary(self, edges_only: bool) -> Summary:
        if edges_only:
            return _summary(self.problem, self.possible(), None)
        groups = {v: group for group in self.mags.groups for v in group.members}
        return _summary(self.problem, self.possible(), {v: self._reach(v, groups) for v in self.pag.near})

    def _reach(self, a: str, groups: Mapping[str, Group]) -> Reach:
        pag, open_ends = self.pag, self.pag.circles[a]
        always = possible = forked(pag.descents, a, pag.onward[a] - open_ends, open_ends, pag.near)
        ways: dict[int, list[str]] = {}  # for each variable in doubt, the first steps that lead to it
        for b in sorted(open_ends):
            possible |= pag.descents[a, b]
            for target in bits(pag.descents[a, b] & ~always):
                ways.setdefault(target, []).append(b)
        avoidable = {
            steps: self._can_face(a, steps, groups[a]) for steps in dict.fromkeys(map(tuple, ways.values()))
        }
        return Reach(
            always | sum(1 << v for v, steps in ways.items() if not avoidable[tuple(steps)]), possible
        )

    def _can_face(self, a: str, clique: tuple[str, ...], group: Group) -> bool:
        """Whether the circles at a, on its edges to the clique, can all be arrowheads at once."""
        if len(clique) == 1 or all(a in self.pag.circles[b] for b in clique):
            return True
        arrows = {(a, ARROW, b): None for b in clique}
        rows = group.rows()
        if any(arrows.keys().isdisjoint(row) for row in islice(rows, ROWS_TO_WALK)):
            return True
        return any(rows) and self.find(And(tuple(Not(HasEdge(e)) for e in arrows))) is not None


def _summary(problem: Problem, possible: set[Edge], reach: Mapping[str, Reach] | None) -> Summary:
    """The summary of a set whose graphs share a skeleton. Bits are numbered as the problem's variables."""
    frame = problem.frame
    between: dict[tuple[str, str], list[Edge]] = {}
    for pair, found in zip(pairs_of(possible), possible, strict=True):
        between.setdefault(pair, []).append(found)
    edges = Tally.of({some[0] for some in between.values() if len(some) == 1}, possible)
    if reach is None:
        return Summary(frame, problem.setting, edges)
    marks = set(marks_of(possible))
    sure = {(a, mark, b) for a, mark, b in marks if (a, TAIL if mark == HEAD else HEAD, b) not in marks}

    def pairs(masks: Iterable[tuple[str, int]]) -> tuple[tuple[str, str], ...]:
        return tuple(
            (a, b) for a, mask in sorted(masks) for b in sorted(frame.variables[i] for i in bits(mask))
        )

    ancestors = Tally(
        pairs((a, found.always) for a, found in reach.items()),
        pairs((a, found.possible & ~found.always) for a, found in reach.items()),
    )
    return Summary(frame, problem.setting, edges, Tally.of(between, ()), Tally.of(sure, marks), ancestors)
