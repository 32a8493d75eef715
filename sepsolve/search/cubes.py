"""Splitting a set into disjoint parts by deciding its edges in a fixed order.

A part is named by its prefix: a "1" or "0" for each decided edge. Parts come in lexicographic order,
as do the graphs inside each, so the order of a list does not depend on where it was split.
"""

import logging
from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sepsolve.clock import aside, check_time, time_limit
from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula
from sepsolve.parallel.jobs import Job, Outcome
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements

if TYPE_CHECKING:
    from sepsolve.search.compiler import Piece

CLAIMS_A_PART = 16
log = logging.getLogger("sepsolve")


class Cubes(Job):
    """A job on the graphs of a set. A copy elsewhere starts from what the finder knew of the edges."""

    def __init__(self, finder: Finder, free: Sequence[Edge]) -> None:
        self.problem, self.free = finder.problem, list(free)
        self.finder = finder
        self.known: list[list[tuple[Edge, bool]]] = []

    @cached_property
    def finder(self) -> Finder:
        finder = Finder(Requirements(self.problem))
        for clause in self.known:
            finder.circuit.add(*(finder.world.edge(*edge) * (1 if there else -1) for edge, there in clause))
        return finder

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "finder"} | {
            "known": list(self.finder.edge_clauses())
        }

    def identity(self) -> str:
        return f"{type(self).__name__}\n{self.problem.identity()}\n{self.free}"

    def run(self, part: Any, seconds: float | None) -> Outcome:
        if seconds is None or len(self.halves(part)) < 2:
            return self.attempt(part)
        with suppress(LimitReached), time_limit(seconds):
            return self.attempt(part)
        check_time()
        self.known = list(self.finder.edge_clauses())
        del self.finder  # it was stopped in mid-thought
        return None, self.halves(part)

    @abstractmethod
    def attempt(self, part: Any) -> Outcome: ...

    @abstractmethod
    def halves(self, part: Any) -> list[Any]:
        """What to do in place of a part that took too long."""

    def deeper(self, prefix: str) -> list[str]:
        return [prefix + bit for bit in "01"] if len(prefix) < len(self.free) else [prefix]

    def member(self, prefix: str, *assumed: int) -> Graph | None:
        edges = self.finder.edges
        decided = (
            edges[edge] if bit == "1" else -edges[edge] for edge, bit in zip(self.free, prefix, strict=False)
        )
        return self.finder.find(*decided, *assumed)


class Pieces(Cubes):
    """Reads the diagram of each part. A part is a prefix, and the most free edges worth trying at once."""

    def __init__(
        self,
        finder: Finder,
        free: Sequence[Edge],
        facts: list[Formula],
        read: Callable[["Piece"], Any],
        capacity: int,
    ) -> None:
        super().__init__(finder, free)
        self.facts, self.read, self.capacity = facts, read, capacity
        self.width = len(free)

    def identity(self) -> str:
        return f"{super().identity()}\n{self.read.__name__}"

    def attempt(self, part: tuple[str, int]) -> Outcome:
        from sepsolve.search.compiler import Piece
        from sepsolve.solvers.diagrams import TooLarge

        prefix, free = part[0], self.free[len(part[0]) :]
        self.width = min(self.width, part[1])
        if (member := self.member(prefix)) is None:
            return None, []
        if len(free) <= self.width:
            finder = self.finder
            try:  # one operation on a diagram can take seconds
                return aside(lambda: self.read(Piece(finder, member, free, self.facts, self.capacity))), []
            except TooLarge:
                log.info("the diagram over %d edges is too large, so the set is split", len(free))
                # A small capacity is for a quick start, a large one for the least work in all.
                self.width = len(free) * (7 if self.capacity >> 22 else 5) // 8
        return None, [(each, self.width) for each in around(member, self.free, prefix, self.width)]

    def halves(self, part: tuple[str, int]) -> list[tuple[str, int]]:
        return [(prefix, part[1]) for prefix in self.deeper(part[0])]


class Witnesses(Cubes):
    """For each claim, a graph in which it holds, if any. A part is a prefix and a range of claims."""

    def __init__(self, finder: Finder, claims: list[Formula]) -> None:
        super().__init__(finder, list(finder.edges))
        self.claims = claims
        self.found: list[World[bool]] = []

    def identity(self) -> str:
        return "\n".join([super().identity(), *map(str, self.claims)])

    def parts(self) -> list[tuple[str, int, int]]:
        total = len(self.claims)
        return [("", start, min(start + CLAIMS_A_PART, total)) for start in range(0, total, CLAIMS_A_PART)]

    def attempt(self, part: tuple[str, int, int]) -> Outcome:
        prefix, start, end = part
        witnesses = {}
        for claim in self.claims[start:end]:
            world = next((world for world in reversed(self.found) if claim.value(world)), None)
            if world is None and (graph := self.member(prefix, self.finder.literal(claim))):
                self.found.append(world := World.of(graph, self.problem.separation))
            if world:
                witnesses[world] = world.frame.edges
        return list(witnesses.values()), []

    def halves(self, part: tuple[str, int, int]) -> list[tuple[str, int, int]]:
        prefix, start, end = part
        if end - start > 1:
            return [(prefix, start, (start + end) // 2), (prefix, (start + end) // 2, end)]
        return [(longer, start, end) for longer in self.deeper(prefix)]


class Singles(Cubes):
    """The edges of each graph, one part at a time, by SAT alone."""

    def attempt(self, part: str) -> Outcome:
        if (member := self.member(part)) is None:
            return None, []
        own = spelled(member, self.free)
        return member.edges, [prefix for prefix in around(member, self.free, part, 0) if prefix != own]

    def halves(self, part: str) -> list[str]:
        return self.deeper(part)


def spelled(member: Graph, free: Sequence[Edge]) -> str:
    present = set(member.edges)
    return "".join("1" if edge in present else "0" for edge in free)


def around(member: Graph, free: Sequence[Edge], prefix: str, width: int) -> list[str]:
    """The member's own part with `width` free edges, and the parts that first differ from it at each edge."""
    own = spelled(member, free)[: len(free) - width]
    return sorted([own, *(own[:i] + "10"[int(own[i])] for i in range(len(prefix), len(own)))])
