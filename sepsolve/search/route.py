"""The general way to answer questions: SAT to find and to prove, diagrams to count and to list."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, TypeVar

from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.backbone import EdgeBounds
from sepsolve.search.cubes import Cube, parts
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.search.summary import Summary, summarise
from sepsolve.theorems.basis import all_have_basis, has_basis

if TYPE_CHECKING:
    from sepsolve.search.compiler import Piece

T = TypeVar("T")
Run = list[tuple[Edge, ...]]  # the edges of some graphs
log = logging.getLogger("sepsolve")

NODES_TO_COUNT = 1 << 24
NODES_TO_LIST = 1 << 21


class Route:
    """One question's worth of work on a problem with no soft lines. A theorem overrides what it can."""

    name = "SAT with lemmas on demand, and decision diagrams"

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    @cached_property
    def finder(self) -> Finder:
        return Finder(Requirements(self.problem))

    @cached_property
    def member(self) -> Graph | None:
        return self.finder.find()

    def find(self, claim: Formula) -> Graph | None:
        """A graph of the set in which the claim holds."""
        if self.member is None or claim.holds(self.member, self.problem.separation):
            return self.member
        return self.finder.find(self.finder.literal(claim))

    def conflict(self) -> list[Line]:
        """For an empty set: lines that clash, none of which can be dropped."""
        from sepsolve.search.conflicts import conflict

        return conflict(self.finder)

    def summary(self, edges_only: bool) -> Summary:
        """For a set that is not empty."""
        bounds = self._bounds()
        for _ in bounds.tighten():
            pass
        return summarise(bounds, edges_only)

    def count(self) -> int:
        total = 0
        try:
            for size in self.over_pieces(lambda piece: piece.diagrams.count()):
                total += size
        except LimitReached as limit:
            raise LimitReached(str(limit), at_least=max(total, int(bool(vars(self).get("member"))))) from None
        return total

    def runs(self) -> Iterator[Run]:
        """Every graph once. Those met while the bounds are worked out come first, as that can take long."""
        if self.member is None:
            return
        yield [self.member.edges]
        bounds = self._bounds()
        yield from ([graph.edges] for graph in bounds.tighten())

        def others(piece: "Piece") -> Iterator[Run]:
            piece.leave_out(bounds.graphs)
            return piece.family().runs()

        for runs in self._pieces(bounds, others, NODES_TO_LIST):
            yield from runs

    def sample(self, size: int, rng: Random) -> Run:
        """Independent, uniform draws from a set that is not empty."""
        drawn: Run = [()] * size
        total = 0
        for count, family in self.over_pieces(lambda piece: (piece.diagrams.count(), piece.family())):
            total += count
            for slot in range(size):
                if (index := rng.randrange(total)) < count:
                    drawn[slot] = family[index]
        return drawn

    def over_pieces(self, job: Callable[["Piece"], T]) -> Iterator[T]:
        """The job's result on each of some disjoint pieces that make up the set."""
        if self.member is not None:
            bounds = self._bounds()
            for _ in bounds.tighten():
                pass
            yield from self._pieces(bounds, job, NODES_TO_COUNT)

    def _bounds(self) -> EdgeBounds:
        """Where one member settles all separations, it replaces statements that are dearer to test."""
        finder, problem, member = self.finder, self.problem, self.member
        assert member is not None
        statements = finder.requirements.statements
        if (
            not has_basis(problem.like, problem.separation)
            if problem.like
            else statements.is_complete(len(member.observed))
        ):
            lines = tuple(Line(formula) for formula, _ in statements.rest)
            finder = Finder(Requirements(replace(problem, lines=lines, only=(), like=member)))
        return EdgeBounds(finder, member)

    def _pieces(self, bounds: EdgeBounds, job: Callable[["Piece"], T], capacity: int) -> Iterator[T]:
        from sepsolve.search.compiler import Piece, in_order
        from sepsolve.solvers.diagrams import TooLarge

        finder = bounds.finder
        free = in_order(e for e in finder.edges if e in bounds.possible and e not in bounds.always)
        facts = beyond_anchors(finder)

        def attempt(cube: Cube) -> T | None:
            try:
                return job(Piece(finder, cube.member, cube.free, facts, capacity))
            except TooLarge:
                log.info("the diagram over %d edges is too large, so the set is split", len(cube.free))
                return None

        return parts(finder, Cube(bounds.graphs[0], free), len(free), attempt)


def beyond_anchors(finder: Finder) -> list[Formula]:
    """What `like` demands besides agreement at the anchors: nothing, in most classes."""
    problem = finder.problem
    if problem.like is None or all_have_basis(problem.graph_class, problem.frame, problem.separation):
        return []
    return finder.exact_facts(problem.like)


class PlainRoute(Route):
    """The full encoding and nothing clever: slow, but a check on the other routes."""

    name = "plain SAT"

    @cached_property
    def finder(self) -> Finder:
        return Finder(Requirements(self.problem), plain=True)

    def _bounds(self) -> EdgeBounds:
        assert self.member is not None
        return EdgeBounds(self.finder, self.member)

    def runs(self) -> Iterator[Run]:
        if self.member is not None:
            whole = Cube(self.member, list(self.finder.edges))
            yield from parts(self.finder, whole, 0, lambda cube: [cube.member.edges])

    def count(self) -> int:
        return sum(1 for _ in self.runs())

    def sample(self, size: int, rng: Random) -> Run:
        drawn: Run = [()] * size
        for total, (edges,) in enumerate(self.runs(), 1):
            drawn = [edges if rng.randrange(total) == 0 else earlier for earlier in drawn]
        return drawn
