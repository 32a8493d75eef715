"""The graphs of a set that lie between two bounds, as one decision diagram."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sepsolve.encode.agreement import agreement
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula
from sepsolve.search.finder import Finder
from sepsolve.solvers.diagrams import Diagrams, Family


class Piece:
    """The graphs of a set that have the edges of `member`, apart from the `free` ones.

    Raises `TooLarge` if the diagram needs more than `capacity` nodes.
    """

    def __init__(
        self, finder: Finder, member: Graph, free: Sequence[Edge], facts: list[Formula], capacity: int
    ) -> None:
        problem, loose = finder.problem, set(free)
        self.fixed = tuple(edge for edge in member.edges if edge not in loose)
        self.diagrams = diagrams = Diagrams(free, capacity)
        edges = dict.fromkeys(self.fixed, diagrams.true) | diagrams.variables
        self.world = World(diagrams, problem.frame, edges, problem.separation, problem.maximal)
        for value in self._demands(finder, member, facts) if free else ():
            diagrams.require(value)

    def _demands(self, finder: Finder, member: Graph, facts: list[Formula]) -> Iterator[Any]:
        """The local and cheap ones come first, as they keep the diagram small for the rest."""
        world, diagrams, problem, requirements = (
            self.world,
            self.diagrams,
            finder.problem,
            finder.requirements,
        )
        for clause in finder.edge_clauses():
            yield diagrams.any(world.edge(*edge) if there else ~world.edge(*edge) for edge, there in clause)
        yield from (formula.value(world) for formula, _ in requirements.statements.rest)
        for axiom in problem.graph_class.axioms:
            yield from (
                axiom.holds(world, a, b) for a, b in axiom.pairs(problem.frame.variables, world.edges)
            )
        if problem.like:  # every graph of the set is equivalent to every other, so all statements follow
            yield from agreement(world, member)
            yield from (fact.value(world) for fact in facts)
            return
        most, least = (problem.frame.variant(e).under(problem.separation) for e in (world.edges, self.fixed))
        yield from (formula.value(world) for formula, _ in requirements.statements.broken(most, least))
        for closure in requirements.closures:
            yield from (world.inseparable(*part) for part in closure.unmet(least))

    def leave_out(self, graphs: Iterable[Graph]) -> None:
        for graph in graphs:
            edges = set(graph.edges)
            if edges.issuperset(self.fixed) and edges.issubset(self.world.edges):
                self.diagrams.exclude(edges)

    def family(self) -> Family[Edge]:
        return Family(self.diagrams, self.fixed)


def in_order(edges: Iterable[Edge]) -> list[Edge]:
    """The edges, so ordered that few variables have edges both before and after any point.

    The width of a diagram grows with that number. Independent parts come one after another.
    """
    edges = list(edges)
    near: dict[str, dict[str, None]] = {}
    for a, _, b in edges:
        near.setdefault(a, {})[b] = near.setdefault(b, {})[a] = None
    waiting = {v: len(others) for v, others in near.items()}  # neighbours that have no place yet
    place: dict[str, int] = {}
    frontier: dict[str, None] = {}

    def cost(v: str) -> tuple[int, int, int]:
        placed = [w for w in near[v] if w in place]
        closed = sum(waiting[w] == 1 for w in placed)
        return (waiting[v] > 0) - closed, -max(place[w] for w in placed), waiting[v]

    for root in sorted(near, key=waiting.__getitem__):
        v = root
        while v not in place:
            place[v] = len(place)
            frontier.pop(v, None)
            for w in near[v]:
                waiting[w] -= 1
                if w not in place:
                    frontier[w] = None
            v = min(frontier, key=cost, default=v)
    return sorted(edges, key=lambda e: sorted((place[e[0]], place[e[2]]), reverse=True))
