"""Equivalence to a given graph, stated of a graph whose edges are unknown."""

from collections.abc import Iterator
from typing import TypeVar

from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANTERIORITY, CONNECTING, against, along
from sepsolve.graphs.world import World
from sepsolve.theorems.basis import Anchor, anchors

V = TypeVar("V")


def agreement(world: World[V], source: Graph) -> Iterator[V]:
    """Values that all hold just if the world agrees with `source` at the anchors of both."""
    algebra = world.algebra
    known = World(algebra, source, dict.fromkeys(source.edges, algebra.true), world.separation)
    for owner in (known, world):
        for anchor in anchors(owner.frame, owner.edges, world.separation):
            inside = _inside(owner, anchor)
            one, other = (
                each.reach(CONNECTING, [anchor.x], inside | dict.fromkeys(each.frame.selected, algebra.true))
                for each in (known, world)
            )
            for y, there in inside.items():
                if one(y) != other(y):
                    for a, b in ((one(y), other(y)), (other(y), one(y))):
                        yield algebra.implies(algebra.all([there, a]), b)


def _inside(world: World[V], anchor: Anchor) -> dict[str, V]:
    algebra, (x, w) = world.algebra, anchor
    seeds = x, w or x, *world.frame.selected
    above = world.reach(against(ANTERIORITY), seeds, {})
    inside = {v: algebra.true if v in seeds else above(v) for v in world.frame.observed if v != x}
    if w is None:
        below = world.reach(along(*ANTERIORITY), [x], {})
        inside = {v: algebra.implies(below(v), there) for v, there in inside.items()}
    return {v: there for v, there in inside.items() if there != algebra.false}
