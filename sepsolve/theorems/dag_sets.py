"""Sets of equivalent DAGs, as sums and products of chordal components.

In a CPDAG, with or without required arrows, each component of the lines is directed independently.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from math import prod
from random import Random

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARROW
from sepsolve.theorems.clique_picking import CliqueTree
from sepsolve.theorems.cpdag import component_tops
from sepsolve.theorems.descent import Descents, Reach, either, forked
from sepsolve.theorems.extension import peel
from sepsolve.theorems.linear_orders import Clique
from sepsolve.theorems.order import Parents
from sepsolve.theorems.partial import Pair, PartlyDirected
from sepsolve.theorems.products import Choice, Edges, Piece, Table, combined
from sepsolve.theorems.root_picking import RootPicking


class Component:
    """The orientations of a chordal graph with no cycle and no unshielded collider. `parents` is one."""

    def __init__(self, parents: dict[str, Clique], required: Mapping[str, Set[str]] | None = None) -> None:
        self.parents, self.required = parents, required

    @staticmethod
    def of(graph: PartlyDirected, members: list[str]) -> "Component":
        """A component of the lines of a graph that is closed under Meek's rules."""
        before: set[str] = set()
        parents = {}
        for v in peel(graph, members)[1]:
            check_time()
            parents[v] = frozenset(graph.near[v] & before)
            before.add(v)
        required = {v: graph.parents[v] & before for v in members}
        return Component(parents, required if any(required.values()) else None)

    @cached_property
    def _tree(self) -> CliqueTree:
        return CliqueTree(self.parents, self.required)

    @cached_property
    def _pairs(self) -> list[Pair]:
        return [(a, b) for b, some in self.parents.items() for a in sorted(some)]

    @cached_property
    def graph(self) -> PartlyDirected:
        arrows = {(a, b) for b, some in (self.required or {}).items() for a in some}
        return PartlyDirected(self.parents, arrows, (pair for pair in self._pairs if pair not in arrows))

    @property
    def count(self) -> int:
        return self._tree.count

    def first(self) -> Edges:
        check_time()
        return tuple((a, ARROW, b) for a, b in self._pairs)

    def sample(self, rng: Random) -> Edges:
        check_time()
        rank = {v: i for i, v in enumerate(self._tree.sample(rng))}
        return tuple((a, ARROW, b) if rank[a] < rank[b] else (b, ARROW, a) for a, b in self._pairs)

    def piece(self) -> Piece:
        return RootPicking(self.graph).piece(tuple(self.parents))

    def arrows(self) -> Iterator[Pair]:
        graph = self.graph
        return ((a, b) for a in self.parents for b in graph.children[a] | graph.lines[a])

    def reach(self, descents: Descents) -> dict[str, Reach]:
        """Any clique of a variable's lines can point into it, and no other set can."""
        graph, found = self.graph, {}
        for a, lines in graph.lines.items():
            check_time()
            always = possible = forked(descents, a, graph.children[a], lines, graph.near)
            for b in lines:
                possible |= descents[a, b]
            found[a] = Reach(always, possible)
        return found


@dataclass
class Product:
    """The fixed arrows, with one member of each factor. No variable lies in two factors."""

    fixed: Edges
    factors: list["Component | Sum"]

    @cached_property
    def count(self) -> int:
        return prod(factor.count for factor in self.factors)

    def first(self) -> Edges:
        return self.fixed + tuple(e for factor in self.factors for e in factor.first())

    def sample(self, rng: Random) -> Edges:
        check_time()
        return self.fixed + tuple(e for factor in self.factors for e in factor.sample(rng))

    def choice(self) -> Choice:
        return self.fixed, [factor.piece() for factor in self.factors]

    def runs(self) -> Iterator[Table]:
        return combined(*self.choice())

    def arrows(self) -> Iterator[Pair]:
        """Those that some member has, in no fixed order, and maybe repeated."""
        yield from ((a, b) for a, _, b in self.fixed)
        for factor in self.factors:
            yield from factor.arrows()

    def reach(self, descents: Descents) -> dict[str, Reach]:
        check_time()
        found = {v: reach for factor in self.factors for v, reach in factor.reach(descents).items()}
        for a, _, b in self.fixed:
            always, possible = found.get(a, (0, 0))
            found[a] = Reach(always | descents[a, b], possible | descents[a, b])
        return found


@dataclass
class Sum:
    """Two disjoint sets on the same edges."""

    one: Product
    other: Product

    @property
    def count(self) -> int:
        return self.one.count + self.other.count

    def first(self) -> Edges:
        return self.one.first()

    def sample(self, rng: Random) -> Edges:
        return (self.one if rng.randrange(self.count) < self.one.count else self.other).sample(rng)

    def piece(self) -> Piece:
        return lambda: (case.choice() for case in (self.one, self.other))

    def arrows(self) -> Iterator[Pair]:
        return iter({*self.one.arrows(), *self.other.arrows()})

    def reach(self, descents: Descents) -> dict[str, Reach]:
        return either(self.one.reach(descents), self.other.reach(descents))


def equivalent_dags(parents: Parents) -> Product:
    """The class of the DAG with these parents."""
    tops = component_tops(parents)
    parts: dict[str, dict[str, Clique]] = {top: {top: frozenset()} for top in tops.values()}
    for v, top in tops.items():
        check_time()
        own = frozenset(parents[v])
        parts[top][v] = own.difference(parents[top]) if parents[top] else own
    check_time()
    fixed = tuple([(a, ARROW, v) for v in parents for a in parents[tops.get(v, v)]])
    return Product(fixed, [Component(part) for part in parts.values()])


def essential_graph(parents: Parents) -> PartlyDirected:
    """The CPDAG of the DAG with these parents."""
    tops = component_tops(parents)
    arrows = [(a, v) for v in parents for a in parents[tops.get(v, v)]]
    lines = [(a, v) for v, top in tops.items() for a in parents[v] if a not in parents[top]]
    return PartlyDirected(parents, arrows, lines)
