"""Splitting a set into disjoint parts by deciding edges. Memory holds one branch at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.search.finder import Finder

T = TypeVar("T")


class Cube(NamedTuple):
    """The graphs of the set that differ from `member` in `free` edges only."""

    member: Graph
    free: list[Edge]
    decided: tuple[int, ...] = ()


def split(finder: Finder, cube: Cube, width: int) -> Iterator[Cube]:
    """The part around the member with `width` free edges, then those that first differ at another."""
    member, free, decided = cube
    present = set(member.edges)
    agreeing = [finder.edges[e] if e in present else -finder.edges[e] for e in free[: len(free) - width]]
    yield Cube(member, free[len(agreeing) :], (*decided, *agreeing))
    for position in reversed(range(len(agreeing))):
        literals = (*decided, *agreeing[:position], -agreeing[position])
        if other := finder.find(*literals):
            yield Cube(other, free[position + 1 :], literals)


def parts(finder: Finder, whole: Cube, width: int, attempt: Callable[[Cube], T | None]) -> Iterator[T]:
    """`attempt` on parts with at most `width` free edges. Where it gives up, the parts get narrower."""
    branches = [iter([whole])]
    while branches:
        if (cube := next(branches[-1], None)) is None:
            branches.pop()
        elif len(cube.free) > width:
            branches.append(split(finder, cube, width))
        elif (result := attempt(cube)) is None:
            width = len(cube.free) * 4 // 5
            branches.append(iter([cube]))
        else:
            yield result
