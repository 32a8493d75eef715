"""The rules that make graph classes. Each can be stated in any world, and checked quickly in a graph."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, permutations
from typing import TypeVar

from sepsolve.graphs.blankets import Range, split_ranges
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANCESTRY, ANTERIORITY, CONNECTING, against, along
from sepsolve.graphs.walks import Trace, steps_of
from sepsolve.graphs.world import World

V = TypeVar("V")
Pair = tuple[str, str]


@dataclass(frozen=True)
class Axiom(ABC):
    """A rule for every ordered pair of variables."""

    rule: str

    def pairs(self, variables: Sequence[str], edges: Iterable[Edge]) -> Iterable[Pair]:
        """The pairs for which the rule could fail in a graph with some of these edges."""
        return dict.fromkeys(pair for a, _, b in edges for pair in ((a, b), (b, a)))

    @abstractmethod
    def holds(self, world: World[V], a: str, b: str) -> V: ...

    @abstractmethod
    def breaches(self, graph: Graph) -> Iterator[Pair]:
        """Pairs for which the rule fails: at least one, if there is any."""

    @abstractmethod
    def culprits(self, graph: Graph, a: str, b: str) -> tuple[Edge, ...]:
        """The steps that break the rule for this pair."""


@dataclass(frozen=True)
class NoPathBack(Axiom):
    """Where `a kind b` is an edge, no path along `path` leads from b to a."""

    kind: str
    path: tuple[str, ...]

    def holds(self, world: World[V], a: str, b: str) -> V:
        algebra, there = world.algebra, world.edge(a, self.kind, b)
        if there == algebra.false:
            return algebra.true
        return algebra.negate(algebra.all([there, world.path(b, a, self.path)]))

    def breaches(self, graph: Graph) -> Iterator[Pair]:
        if self.kind == ARROW:  # the arrow closes the path to a cycle
            part = strong_components(graph.steps, self.path)
            yield from ((a, b) for a, kind, b in graph.edges if kind == ARROW and part[a] == part[b])
            return
        for a in graph.variables:
            if ends := graph.neighbours(a, self.kind):
                behind = Trace(against(self.path), graph.steps, [a]).arrived
                yield from ((a, b) for b in ends if b in behind)

    def culprits(self, graph: Graph, a: str, b: str) -> tuple[Edge, ...]:
        return (a, self.kind, b), *Trace(along(*self.path), graph.steps, [b], targets=[a]).walk(a).steps


@dataclass(frozen=True)
class NoArrowheadAtLine(Axiom):
    def holds(self, world: World[V], a: str, b: str) -> V:
        algebra, line = world.algebra, world.edge(a, LINE, b)
        if line == algebra.false:
            return algebra.true
        heads = (there for step, _, there in world.steps[a] if step in (BACK, ARC))
        return algebra.negate(algebra.all([line, algebra.any(heads)]))

    def breaches(self, graph: Graph) -> Iterator[Pair]:
        for a, steps in graph.steps.items():
            if any(step in (BACK, ARC) for step, _, _ in steps):
                yield from ((a, b) for b in graph.neighbours(a, LINE))

    def culprits(self, graph: Graph, a: str, b: str) -> tuple[Edge, ...]:
        return next(edge(a, step, w) for step, w, _ in graph.steps[a] if step in (BACK, ARC)), (a, LINE, b)


@dataclass(frozen=True)
class Maximal(Axiom):
    """Inseparable variables are adjacent. Latent variables count as any others here."""

    def pairs(self, variables: Sequence[str], edges: Iterable[Edge]) -> Iterable[Pair]:
        district = strong_components(steps_of(variables, ((e, True) for e in edges)), [ARC])
        # In an ancestral graph, an inseparable pair is adjacent or joined by a path of three or more arcs.
        for _, members in groupby(sorted(variables, key=district.__getitem__), district.__getitem__):
            if len(some := sorted(members)) > 3:
                yield from combinations(some, 2)

    def holds(self, world: World[V], a: str, b: str) -> V:
        if world.algebra.simplified(world.algebra.negate(world.adjacent(a, b))) == world.algebra.false:
            return world.algebra.true
        if world.frame.observed != world.frame.variables:
            world = World(world.algebra, Graph(variables=world.frame.variables), world.edges)
        return world.algebra.implies(world.inseparable(a, b), world.adjacent(a, b))

    def breaches(self, graph: Graph) -> Iterator[Pair]:
        whole = Graph(variables=graph.variables).variant(graph.edges)
        joined = {pair for a, _, b in graph.edges for pair in ((a, b), (b, a))}
        apart = (Range(*pair) for pair in self.pairs(graph.variables, graph.edges) if pair not in joined)
        return ((r.x, r.y) for r in split_ranges(whole, apart, separable=False))

    def culprits(self, graph: Graph, a: str, b: str) -> tuple[Edge, ...]:
        return Trace(CONNECTING, graph.steps, [a], set(graph.anterior([a, b])) - {a}, [b]).walk(b).steps


@dataclass(frozen=True)
class Transitive(Axiom):
    def pairs(self, variables: Sequence[str], edges: Iterable[Edge]) -> Iterable[Pair]:
        return permutations(variables, 2)

    def holds(self, world: World[V], a: str, b: str) -> V:
        algebra = world.algebra
        through = [
            algebra.all([there, world.edge(w, ARROW, b)])
            for step, w, there in world.steps[a]
            if step == ARROW
        ]
        return algebra.implies(algebra.any(through), world.edge(a, ARROW, b))

    def breaches(self, graph: Graph) -> Iterator[Pair]:
        for a in graph.variables:
            children = graph.neighbours(a, ARROW)
            allowed = {a, *children}
            yield from ((a, b) for w in children for b in graph.neighbours(w, ARROW) if b not in allowed)

    def culprits(self, graph: Graph, a: str, b: str) -> tuple[Edge, ...]:
        return Trace(along(ARROW), graph.steps, [a], targets=[b]).walk(b).steps


no_directed_cycle = NoPathBack("no directed cycle", ARROW, ANCESTRY)
no_arrow_on_a_cycle = NoPathBack("no cycle of arrows and lines holds an arrow", ARROW, ANTERIORITY)
no_arrow_inside_lines = NoPathBack("no arrow inside a component of lines", ARROW, (LINE,))
no_arc_to_an_ancestor = NoPathBack("no <-> between a variable and its ancestor", ARC, ANCESTRY)
no_arrowhead_at_a_line = NoArrowheadAtLine("no arrowhead at the end of a line")
maximal = Maximal("variables that no set separates are adjacent")
transitive = Transitive("every ancestor is a parent")
