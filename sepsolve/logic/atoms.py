"""The simplest things that can be said of a graph, and the functions that build them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from sepsolve.errors import InputError
from sepsolve.graphs.edges import BACK, Edge, Names, checked_edge, names, spell, spell_all, spell_edge
from sepsolve.graphs.graph import check_statement
from sepsolve.graphs.tables import ANTERIORITY, against
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula

V = TypeVar("V")


@dataclass(slots=True, unsafe_hash=True)
class Independent(Formula):
    xs: tuple[str, ...]
    ys: tuple[str, ...]
    given: tuple[str, ...] = ()

    def value(self, world: World[V]) -> V:
        return world.algebra.negate(world.connected(self.xs, self.ys, self.given))

    def names(self) -> Iterable[str]:
        return self.xs + self.ys + self.given

    observed_names = names

    def __str__(self) -> str:
        sides = f"{spell_all(self.xs)} _||_ {spell_all(self.ys)}"
        return f"{sides} | {spell_all(self.given)}" if self.given else sides


@dataclass(slots=True, unsafe_hash=True)
class HasEdge(Formula):
    edge: Edge

    def value(self, world: World[V]) -> V:
        return world.edge(*self.edge)

    def names(self) -> Iterable[str]:
        return self.edge[::2]

    def __str__(self) -> str:
        return spell_edge(self.edge)


@dataclass(slots=True, unsafe_hash=True)
class _Relation(Formula):
    a: str
    b: str

    def names(self) -> Iterable[str]:
        return self.a, self.b


class Adjacent(_Relation):
    def value(self, world: World[V]) -> V:
        return world.adjacent(self.a, self.b)

    def __str__(self) -> str:
        return f"{spell(self.a)} adjacent {spell(self.b)}"


class Inseparable(_Relation):
    def value(self, world: World[V]) -> V:
        return world.adjacent(self.a, self.b) if world.maximal else world.inseparable(self.a, self.b)

    observed_names = _Relation.names

    def __str__(self) -> str:
        return f"{spell(self.a)} inseparable {spell(self.b)}"


class Ancestor(_Relation):
    def value(self, world: World[V]) -> V:
        return world.path(self.a, self.b)

    def __str__(self) -> str:
        return f"{spell(self.a)} ~> {spell(self.b)}"


@dataclass(slots=True, unsafe_hash=True)
class Tiers(Formula):
    tiers: tuple[tuple[str, ...], ...]

    def value(self, world: World[V]) -> V:
        back_in_time: list[V] = []
        earlier: tuple[str, ...] = ()
        for tier in self.tiers:
            if earlier:
                back_in_time += map(world.reach(against(ANTERIORITY), earlier, {}), tier)
            earlier += tier
        return world.algebra.negate(world.algebra.any(back_in_time))

    def names(self) -> Iterable[str]:
        return (v for tier in self.tiers for v in tier)

    def __str__(self) -> str:
        return "tiers " + " < ".join(map(spell_all, self.tiers))


@dataclass(slots=True, unsafe_hash=True)
class MaxParents(Formula):
    limit: int

    def value(self, world: World[V]) -> V:
        parents = ([there for step, _, there in steps if step == BACK] for steps in world.steps.values())
        return world.algebra.all([world.algebra.at_most(self.limit, some) for some in parents])

    def __str__(self) -> str:
        return f"max parents {self.limit}"


@dataclass(slots=True, unsafe_hash=True)
class MaxEdges(Formula):
    limit: int

    def value(self, world: World[V]) -> V:
        return world.algebra.at_most(self.limit, world.edges.values())

    def __str__(self) -> str:
        return f"max edges {self.limit}"


def independent(x: Names, y: Names, given: Names = ()) -> Independent:
    """`x _||_ y | given`. Each is a name or several."""
    parts = names(x), names(y), names(given)
    check_statement(*parts)
    return Independent(*parts)


def has_edge(a: str, sign: str, b: str) -> HasEdge:
    """`a -> b`, `a <- b`, `a <-> b` or `a -- b`."""
    return HasEdge(checked_edge(a, sign, b))


def adjacent(a: str, b: str) -> Adjacent:
    """Some edge joins a and b."""
    return Adjacent(*independent(a, b).names())


def inseparable(a: str, b: str) -> Inseparable:
    """No set of observed variables separates a and b."""
    return Inseparable(*independent(a, b).names())


def ancestor(a: str, b: str) -> Ancestor:
    """A path of one or more arrows leads from a to b. `ancestor(a, a)` puts a on a cycle."""
    return Ancestor(str(a), str(b))


def tiers(*earliest_first: Names) -> Tiers:
    """No path of arrows and lines leads from a later tier to an earlier one."""
    formula = Tiers(tuple(map(names, earliest_first)))
    if len(formula.tiers) < 2 or not all(formula.tiers):
        raise InputError("tiers needs two or more groups of variables, as in: tiers A, B < C")
    seen: set[str] = set()
    for v in formula.names():
        if v in seen:
            raise InputError(f"{spell(v)} stands in two tiers")
        seen.add(v)
    return formula


def max_parents(limit: int) -> MaxParents:
    """No variable has more than `limit` arrows into it."""
    return MaxParents(_whole(limit))


def max_edges(limit: int) -> MaxEdges:
    """There are at most `limit` edges. Two edges between one pair count as two."""
    return MaxEdges(_whole(limit))


def _whole(limit: int) -> int:
    if not isinstance(limit, int) or limit < 0:
        raise InputError(f"a limit is a whole number from 0 up, not {limit!r}")
    return limit
