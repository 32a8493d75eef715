"""Where a first step leads, along paths on which no variable can be a collider.

If a and c are apart and `a - b - c` is no collider, then `a -> b` forces `b -> c`. A shortest directed path
has only such triples, so in a class of DAGs or MAGs the arrows out of a variable decide all its descendants.
Precondition: no such path comes back to its first step.
"""

from collections.abc import Generator, Iterable, Mapping, Set
from typing import NamedTuple

from sepsolve.theorems.partial import Pair
from sepsolve.theorems.recursion import Recursion

Descents = Mapping[Pair, int]


class Reach(NamedTuple):
    """The descendants of a variable in every graph of a set, and in some, as bits."""

    always: int
    possible: int


def either(one: Mapping[str, Reach], other: Mapping[str, Reach]) -> dict[str, Reach]:
    """The descendants in the union of two sets."""
    nothing = Reach(0, 0)
    pairs = {v: (one.get(v, nothing), other.get(v, nothing)) for v in {**one, **other}}
    return {v: Reach(a.always & b.always, a.possible | b.possible) for v, (a, b) in pairs.items()}


def numbered(variables: Iterable[str]) -> dict[str, int]:
    return {v: i for i, v in enumerate(sorted(variables))}


def descents(
    onward: Mapping[str, Set[str]], near: Mapping[str, Set[str]], number: Mapping[str, int]
) -> Descents:
    """For a step (a, b), the numbered variables on such paths that go on by steps in `onward`, as bits."""

    def rule(step: Pair) -> Generator[Pair, int, int]:
        a, b = step
        reached = 1 << number[b] if b in number else 0
        for c in onward[b] - near[a]:
            if c != a:
                reached |= yield b, c
        return reached

    return Recursion(rule)


def forked(
    reached: Descents, a: str, children: Iterable[str], open_ends: Set[str], near: Mapping[str, Set[str]]
) -> int:
    """Sure descendants of a: those below a child, or below two neighbours that cannot both point into a."""
    sure = once = twice = 0
    for b in children:
        sure |= reached[a, b]
    for b in open_ends:
        twice |= once & reached[a, b]
        once |= reached[a, b]
    shared = {b for b in open_ends if reached[a, b] & twice & ~sure}
    for b in shared:
        for c in shared - near[b] - {b}:
            sure |= reached[a, b] & reached[a, c]
    return sure
