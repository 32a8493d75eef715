"""The general way to answer questions: SAT to find and to prove, diagrams to count and to list."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, TypeVar

from sepsolve.clock import check_time
from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.parallel.jobs import Part, shared, values
from sepsolve.search.backbone import EdgeBounds
from sepsolve.search.cubes import Pieces, Singles
from sepsolve.search.finder import Finder
from sepsolve.search.ordering import in_order
from sepsolve.search.requirements import Requirements
from sepsolve.search.summary import Summary, summarise
from sepsolve.solvers.families import Family, Nodes, nodes_of
from sepsolve.theorems.basis import all_have_basis, has_basis

if TYPE_CHECKING:
    from sepsolve.search.compiler import Piece

T = TypeVar("T")
Run = list[tuple[Edge, ...]]  # the edges of some graphs
Diagram = tuple[Sequence[Edge], Nodes]  # the edges that all its graphs have, and the choices among the others

NODES_TO_COUNT = 1 << 22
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
        return summarise(self._bounds(), edges_only)

    def count(self) -> int:
        total = 0
        try:
            for size in values(*self._pieces(_size, NODES_TO_COUNT)) if self.member else ():
                total += size
        except LimitReached as limit:
            raise LimitReached(str(limit), at_least=max(total, int(bool(vars(self).get("member"))))) from None
        return total

    def runs(self) -> Iterator[Run]:
        """Every graph once."""
        if self.member is None:
            return
        if shared():
            job, parts = self._pieces(_diagram, NODES_TO_LIST)
        else:
            # Working out the bounds can take long, so the graphs met on the way come first.
            yield [self.member.edges]
            bounds = self._bounds()
            yield from ([graph.edges] for graph in bounds.tighten())

            def others(piece: "Piece") -> Diagram:
                piece.leave_out(bounds.graphs)
                return _diagram(piece)

            job, parts = self._pieces(others, NODES_TO_LIST, bounds)
        for diagram in values(job, parts):
            yield from _family(diagram, job.free).runs()

    def sample(self, size: int, rng: Random) -> Run:
        """Independent, uniform draws from a set that is not empty."""
        drawn: Run = [()] * size
        total = 0
        job, parts = self._pieces(_diagram, NODES_TO_COUNT)
        for diagram in values(job, parts):
            family = _family(diagram, job.free)
            total += family.size
            for slot in range(size):
                check_time()
                if (index := rng.randrange(total)) < family.size:
                    drawn[slot] = family[index]
        return drawn

    def over_pieces(self, read: Callable[["Piece"], T]) -> Iterator[T]:
        """What `read` makes of each of some disjoint pieces that make up the set."""
        return values(*self._pieces(read, NODES_TO_COUNT), here=True) if self.member else iter(())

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

    def _pieces(
        self, read: Callable[["Piece"], object], capacity: int, bounds: EdgeBounds | None = None
    ) -> tuple[Pieces, list[Part]]:
        if bounds is None:
            bounds = self._bounds()
            deque(bounds.tighten(), 0)
        finder = bounds.finder
        free = in_order(e for e in finder.edges if e in bounds.possible and e not in bounds.always)
        return Pieces(finder, free, beyond_anchors(finder), read, capacity), [("", len(free))]


def _size(piece: "Piece") -> int:
    return piece.diagrams.count()


def _diagram(piece: "Piece") -> Diagram:
    return piece.fixed, nodes_of(piece.diagrams.allowed, len(piece.diagrams.items))


def _family(diagram: Diagram, free: list[Edge]) -> Family[Edge]:
    """Edges come in one order wherever the set was split."""
    fixed, nodes = diagram
    place = {edge: position for position, edge in enumerate(free)}
    ordered = sorted(((a, kind, b) for a, kind, b in fixed), key=lambda edge: place.get(edge, -1))
    return Family(free[len(free) - nodes[0][0] :], tuple(ordered), nodes)


def beyond_anchors(finder: Finder) -> list[Formula]:
    """What `like` demands besides agreement at the anchors: nothing, in most classes."""
    problem, likeness = finder.problem, finder.requirements.likeness
    if (
        not likeness
        or likeness.saturated
        or all_have_basis(problem.graph_class, problem.frame, problem.separation)
    ):
        return []
    return finder.exact_facts(likeness.source)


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
            yield from (
                [edges] for edges in values(Singles(self.finder, list(self.finder.edges)), [""], here=True)
            )

    def count(self) -> int:
        return sum(1 for _ in self.runs())

    def sample(self, size: int, rng: Random) -> Run:
        drawn: Run = [()] * size
        for total, (edges,) in enumerate(self.runs(), 1):
            drawn = [edges if rng.randrange(total) == 0 else earlier for earlier in drawn]
        return drawn
