"""Equivalence of graphs with no arcs or hidden variables, by conditions on each edge and each collider.

No condition follows a connecting walk, so they stay small. encodings/equivalence.md has the proof.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import Generic, NamedTuple, TypeVar

from sepsolve.clock import check_time
from sepsolve.graphs.blankets import inseparable_pairs
from sepsolve.graphs.edges import ARROW, BACK
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.moral import Moral
from sepsolve.graphs.tables import ANCESTRY, ANTERIORITY, against
from sepsolve.graphs.walks import Trace
from sepsolve.graphs.world import Algebra

V = TypeVar("V")
Pair = tuple[str, str]
Near = dict[str, dict[str, None]]  # each variable, with itself and those inseparable from it


def inclusion(world: Moral[V], source: Graph) -> Iterator[V]:
    """Values that all hold if the world is equivalent to `source`, and only if it has all its separations."""
    return _Connections(_Known(world.algebra, source), _near(source)).cover(world)


def mutual_inclusion(world: Moral[V], source: Graph) -> Iterator[V]:
    """Values that all hold just if the world is equivalent to `source`."""
    near = _near(source)
    yield from inclusion(world, source)
    yield from (world.inseparable(a, b) for a in near for b in near[a] if a < b)
    yield from _Connections(world, near).cover(_Known(world.algebra, source))


def _near(source: Graph) -> Near:
    near: Near = {v: {v: None} for v in source.observed}
    for a, b in inseparable_pairs(source, source.observed):
        near[a][b] = near[b][a] = None
    return near


class _Known(Moral[V]):
    """A graph whose paths are constants, whatever the algebra."""

    def __init__(self, algebra: Algebra[V], graph: Graph) -> None:
        super().__init__(algebra, graph, dict.fromkeys(graph.edges, algebra.true))
        self._reaching = cache(lambda b, kinds: Trace(against(kinds), graph.steps, [b]).arrived)

    def path(self, a: str, b: str, kinds: Iterable[str] = ANCESTRY) -> V:
        return self.algebra.true if a in self._reaching(b, tuple(kinds)) else self.algebra.false


class _Lead(NamedTuple, Generic[V]):
    """Where `there` holds, a path begins with the arrow from `start` to `entry`, or is just `start`."""

    start: str
    entry: str | None
    there: V


class _Connections(Generic[V]):
    """What is connected in a world where just the `near` pairs are inseparable."""

    def __init__(self, world: Moral[V], near: Near) -> None:
        self.world, self.algebra, self.near = world, world.algebra, near
        self._leads: dict[Pair, list[_Lead[V]]] = {}

    def cover(self, other: Moral[V]) -> Iterator[V]:
        """Values that all hold just if whatever is connected in `other` is connected here."""
        for a, steps in other.steps.items():
            for step, b, there in steps:
                if step in ANTERIORITY:
                    yield self.algebra.implies(there, self.passes_on(a, b))
        for b in other.steps:
            check_time()
            yield from self._colliders_of(other, b)

    def _colliders_of(self, other: Moral[V], b: str) -> Iterator[V]:
        """Most pairs fail where the arrow from b enters a component, and need no look at the rest of it."""
        algebra, further = self.algebra, dict[Pair, None]()
        for step, w, there in other.steps[b]:
            for a, parent in other.parents(w).items() if step == ARROW else ():
                if a <= b:
                    yield algebra.implies(algebra.all([there, parent]), opens := self.opens(a, w, b))
                    if opens != algebra.false:
                        further |= {(a, z): None for z in other.component(w) if z not in (a, b, w)}
        for a, z in further:
            check_time()
            if (opens := self.opens(a, z, b)) != algebra.true:
                yield algebra.implies(algebra.all([other.parents(z)[a], other.parents(z)[b]]), opens)

    def passes_on(self, a: str, b: str) -> V:
        """Whatever is connected to a is connected to b."""
        if a not in self.near[b]:
            return self.algebra.false
        strays = (lead.there for lead in self.leads(a, b) if lead.start not in self.near[b])
        return self.algebra.negate(self.algebra.any(strays))

    def opens(self, a: str, z: str, b: str) -> V:
        """If z is given, whatever is connected to a is connected to whatever is connected to b."""
        algebra = self.algebra
        at_a, at_b = (_Lead(v, None, algebra.true) for v in (a, b))
        if (direct := self._joined(at_a, z, at_b)) == algebra.false:
            return direct
        # A failure shows at the first given variable on the way from a, and its start is near that variable.
        if not (nearby := [at_a] * (a in self.near[z]) + self._nearby_leads(a, z)):
            return direct
        pairs = combinations(nearby, 2) if a == b else product(nearby, [at_b, *self.leads(b, z)])
        return algebra.all([direct, *(self._joined(p, z, q) for p, q in pairs)])

    def _joined(self, p: _Lead[V], z: str, q: _Lead[V]) -> V:
        algebra, world = self.algebra, self.world
        if p.start in self.near[q.start] or z in (p.start, q.start):
            return algebra.true
        inside = [world.anterior(one.entry, other.start) for one, other in ((p, q), (q, p)) if one.entry]
        excuses = [*inside, world.married(p.start, q.start, [z])]
        return algebra.negate(algebra.all([p.there, q.there, *map(algebra.negate, excuses)]))

    def leads(self, a: str, b: str) -> list[_Lead[V]]:
        """The arrows on no cycle whose heads are anterior to a, but not to b."""
        if (a, b) not in self._leads:
            heads, seen, found = [a], {a}, list[_Lead[V]]()
            for v in heads:
                if (beyond := self._beyond(v, a, b)) != self.algebra.false:
                    for step, p, there in self.world.steps[v]:
                        found += self._lead(p, v, there, beyond) if step == BACK else ()
                        if step != ARROW and p not in seen:
                            seen.add(p)
                            heads.append(p)
            self._leads[a, b] = found
        return self._leads[a, b]

    def _nearby_leads(self, a: str, b: str) -> list[_Lead[V]]:
        if a in self.near[b]:
            return [lead for lead in self.leads(a, b) if lead.start in self.near[b]]
        arrows = (
            (p, v, there) for p in self.near[b] for step, v, there in self.world.steps[p] if step == ARROW
        )
        return [lead for p, v, there in arrows for lead in self._lead(p, v, there, self._beyond(v, a, b))]

    def _beyond(self, v: str, a: str, b: str) -> V:
        algebra, anterior = self.algebra, self.world.anterior
        return algebra.simplified(algebra.all([anterior(v, a), algebra.negate(anterior(v, b))]))

    def _lead(self, p: str, v: str, arrow: V, beyond: V) -> Iterator[_Lead[V]]:
        algebra = self.algebra
        there = algebra.all([beyond, arrow, algebra.negate(self.world.anterior(v, p))])
        if there != algebra.false:
            yield _Lead(p, v, there)
