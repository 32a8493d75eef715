"""The orders of a clique that agree with required arrows. Precondition: these are transitively closed."""

from collections.abc import Generator, Mapping, Set
from math import comb, factorial
from random import Random

from sepsolve.theorems.order import components
from sepsolve.theorems.recursion import Recursion

Clique = frozenset[str]


class LinearOrders:
    def __init__(self, before: Mapping[str, Set[str]]) -> None:
        self.before = before  # for each variable, its required parents
        self._counts = Recursion(self._rule)

    def count(self, clique: Clique, start: Clique) -> int:
        """How many ways there are to go on from `start`, in orders of `clique` that begin with it."""
        rest = clique - start
        return self._counts[rest] if all(rest.isdisjoint(self.before[v]) for v in start) else 0

    def _sources(self, some: Clique) -> list[str]:
        return [v for v in sorted(some) if some.isdisjoint(self.before[v])]

    def _rule(self, some: Clique) -> Generator[Clique, int, int]:
        near = {v: set(self.before[v] & some) for v in some}
        if not any(near.values()):
            return factorial(len(some))
        for v in some:
            for w in self.before[v] & some:
                near[w].add(v)
        if len(parts := components(near)) > 1:
            ways, placed = 1, 0
            for part in parts:
                placed += len(part)
                ways *= comb(placed, len(part)) * (yield frozenset(part))
            return ways
        if len(tiers := components({v: some - near[v] for v in some})) > 1:
            ways = 1
            for tier in tiers:
                ways *= yield frozenset(tier)
            return ways
        sinks = some.difference(*(self.before[v] for v in some))
        ways = 0
        for end in min(self._sources(some), list(sinks), key=len):
            ways += yield some - {end}
        return ways

    def sample(self, some: Clique, rng: Random) -> list[str]:
        order: list[str] = []
        while len(sources := self._sources(some)) < len(some):
            ticket = rng.randrange(self._counts[some])
            for first in sources:
                if (ticket := ticket - self._counts[some - {first}]) < 0:
                    break
            order.append(first)
            some -= {first}
        rng.shuffle(sources)
        return order + sources
