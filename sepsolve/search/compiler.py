"""The graphs of a set that lie between two bounds, as one decision diagram."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sepsolve.encode.agreement import agreement
from sepsolve.encode.inclusion import mutual_inclusion
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.moral import Moral
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula
from sepsolve.search.finder import Finder
from sepsolve.solvers.diagrams import Diagrams
from sepsolve.theorems.basis import confounded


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
        kind = World if confounded(problem.frame, edges, problem.separation) else Moral
        self.world = kind(diagrams, problem.frame, edges, problem.separation, problem.maximal)
        if not free:
            return
        for clause in finder.edge_clauses():
            values = (self.world.edge(*edge) if there else ~self.world.edge(*edge) for edge, there in clause)
            diagrams.suggest(diagrams.any(values))
        diagrams.require_all(self._demands(finder, member, facts))

    def _demands(self, finder: Finder, member: Graph, facts: list[Formula]) -> Iterator[Any]:
        """The local and cheap ones come first, as they keep the diagram small for the rest."""
        world, problem, requirements = self.world, finder.problem, finder.requirements
        yield from (formula.value(world) for formula, _ in requirements.statements.rest)
        inseparables = (line.formula.value(world) for line in requirements.inseparables())
        if problem.maximal:  # they are adjacencies
            yield from inseparables
        for axiom in problem.graph_class.axioms:
            yield from (
                axiom.holds(world, a, b) for a, b in axiom.pairs(problem.frame.variables, world.edges)
            )
        if requirements.likeness and requirements.likeness.saturated:
            yield from inseparables
            return
        if problem.like:  # every graph of the set is equivalent to every other, so all statements follow
            yield from (
                mutual_inclusion(world, member) if isinstance(world, Moral) else agreement(world, member)
            )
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
