"""Every statement about two of a few variables, given some of the others."""

from collections.abc import Sequence
from itertools import combinations

from sepsolve.subsets import subsets


def triples(variables: Sequence[str]) -> list[tuple[str, str, tuple[str, ...]]]:
    return [
        (x, y, given)
        for x, y in combinations(variables, 2)
        for given in subsets([v for v in variables if v not in (x, y)])
    ]
