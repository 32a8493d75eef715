"""Routes that answer by theorems what they can, and leave the rest to the general route."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from math import prod
from random import Random

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.graphs.classes import CHAIN
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import And, Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.ancestry import Ancestry
from sepsolve.search.route import Route, Run
from sepsolve.search.summary import Summary, Tally, marks_of, pairs_of
from sepsolve.theorems.chains import largest_chain_graph
from sepsolve.theorems.dag_sets import Product
from sepsolve.theorems.descent import Reach, forked, numbered
from sepsolve.theorems.knowledge import DagClass, OutOfReach
from sepsolve.theorems.mark_changes import Group, MagClass
from sepsolve.theorems.order import components
from sepsolve.theorems.pag import SharedMarks

ROWS_TO_WALK = 1 << 14  # a group of circles with more ways to fill it is left to the solver
_STEPS = {(TAIL, HEAD): ARROW, (HEAD, TAIL): BACK, (HEAD, HEAD): ARC}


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
        if edges_only:
            return _summary(self.problem, possible, None)
        limits.check_size(self.problem.frame.variables, limits.ANCESTRY_VARIABLES, "a summary with ancestors")
        descents = self.dags.descents(numbered(self.problem.frame.variables))
        return _summary(self.problem, possible, self.set.reach(descents))


class SourceRoute(TheoremRoute):
    """For a whole equivalence class, of which `source` is a member."""

    name = "latent projection, then " + Route.name

    def __init__(self, problem: Problem, source: Graph) -> None:
        super().__init__(problem)
        self.source = source

    @cached_property
    def member(self) -> Graph:
        return self.problem.frame.variant(self.source.edges)

    def runs(self) -> Iterator[Run]:
        limits.check_for_solver(self.source.variables)  # before any graph is printed
        return super().runs()


class ChainRoute(SourceRoute):
    name = "Frydenberg's complexes and the largest chain graph, then " + Route.name

    def count(self) -> int:
        """The components of the largest chain graph vary independently, each beside its parents."""
        largest = largest_chain_graph(self.source)
        lines = {v: ends for v in largest.variables if (ends := largest.neighbours(v, LINE))}
        return prod(self._count(largest, members) for members in components(lines))

    def _count(self, largest: Graph, members: list[str]) -> int:
        inside = dict.fromkeys([*members, *(a for v in members for a in largest.neighbours(v, BACK))])
        part = Graph([(v, step, w) for v in inside for step, w, _ in largest.steps[v] if w in inside])
        fixed = [HasEdge(e) for e in part.edges if e[0] not in members]
        return Route(Problem(CHAIN, part.variant(()), like=part).narrowed(*fixed)).count()


class MagRoute(SourceRoute):
    """For MAGs without lines."""

    name = "latent projection, the PAG and mark changes"

    @cached_property
    def pag(self) -> SharedMarks:
        limits.check_size(self.source.variables, limits.ANCESTRY_VARIABLES, "a class of MAGs")
        return SharedMarks(self.source)

    def _possible(self) -> set[Edge]:
        """Every edge that fits the PAG occurs."""
        return {
            edge(a, step, b)
            for a, _, b in self.source.edges
            for (at_a, at_b), step in _STEPS.items()
            if self.pag.mark(a, b) in (at_a, CIRCLE) and self.pag.mark(b, a) in (at_b, CIRCLE)
        }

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
        sizes = []
        for group in self.mags.groups:
            sizes.append(sum(1 for _ in islice(group.rows(), ROWS_TO_WALK + 1)))
            if sizes[-1] > ROWS_TO_WALK:
                return super().count()
        return prod(sizes)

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
            return _summary(self.problem, self._possible(), None)
        groups = {v: group for group in self.mags.groups for v in group.members}
        return _summary(self.problem, self._possible(), {v: self._reach(v, groups) for v in self.pag.near})

    def _reach(self, a: str, groups: Mapping[str, Group]) -> Reach:
        check_time()
        pag, open_ends = self.pag, self.pag.circles[a]
        always = possible = forked(pag.descents, a, pag.onward[a] - open_ends, open_ends, pag.near)
        ways: dict[tuple[str, ...], int] = {(): ~always}  # the variables in doubt, by the steps to them
        for b in sorted(open_ends):
            possible |= (below := pag.descents[a, b])
            halves = (((steps, some & ~below), ((*steps, b), some & below)) for steps, some in ways.items())
            ways = {steps: some for steps, some in chain.from_iterable(halves) if some}
        for steps, some in ways.items():
            if steps and not self._can_face(a, steps, groups[a]):
                always |= some
        return Reach(always, possible)

    def _can_face(self, a: str, clique: tuple[str, ...], group: Group) -> bool:
        """Whether the circles at a, on its edges to the clique, can all be arrowheads at once."""
        if len(clique) == 1 or all(a in self.pag.circles[b] for b in clique):
            return True
        no_tail = And(tuple(Not(HasEdge((a, ARROW, b))) for b in clique))
        return group.faces(a, clique) or self.find(no_tail) is not None


def _summary(problem: Problem, possible: set[Edge], reach: Mapping[str, Reach] | None) -> Summary:
    """The summary of a set whose graphs share a skeleton. Bits number the variables in sorted order."""
    frame = problem.frame
    between: dict[tuple[str, str], list[Edge]] = {}
    for pair, found in zip(pairs_of(possible), possible, strict=True):
        check_time()
        between.setdefault(pair, []).append(found)
    edges = Tally.of({some[0] for some in between.values() if len(some) == 1}, possible)
    if reach is None:
        return Summary(frame, problem.setting, edges)
    check_time()
    marks = set(marks_of(possible))
    sure = {(a, mark, b) for a, mark, b in marks if (a, TAIL if mark == HEAD else HEAD, b) not in marks}
    check_time()
    ancestors = Ancestry(frame.variables, reach)
    return Summary(frame, problem.setting, edges, Tally.of(between, ()), Tally.of(sure, marks), ancestors)
