"""The moral graph of a world with no arcs or hidden variables, read by d-separation."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from sepsolve.graphs.edges import ARROW, BACK, LINE
from sepsolve.graphs.tables import ANTERIORITY, along
from sepsolve.graphs.walks import Trace
from sepsolve.graphs.world import World

V = TypeVar("V")


class Moral(World[V]):
    @cached_property
    def _parents(self) -> dict[str, dict[str, V]]:
        return {}

    def anterior(self, a: str, b: str) -> V:
        return self.algebra.true if a == b else self.path(a, b, ANTERIORITY)

    def component(self, z: str) -> list[str]:
        """What may share a component of lines with z."""
        return [w for w, _ in Trace(along(LINE), self.steps, [z]).entered]

    def parents(self, z: str) -> dict[str, V]:
        """Those of z's component of lines."""
        if z not in self._parents:
            algebra, ways = self.algebra, dict[str, list[V]]()
            for w in self.component(z):
                lined = algebra.true if w == z else self.path(w, z, [LINE])
                for step, a, there in self.steps[w]:
                    if step == BACK and a != z:
                        ways.setdefault(a, []).append(algebra.all([there, lined]))
            self._parents[z] = {a: algebra.any(some) for a, some in ways.items()}
        return self._parents[z]

    def married(self, a: str, b: str, seeds: Iterable[str]) -> V:
        """They are adjacent, or are parents of one component that is anterior to a seed."""
        algebra, ways = self.algebra, [self.adjacent(a, b)]
        for step, w, there in self.steps[a]:
            if step == ARROW and b in self.parents(w):
                inside = algebra.any(self.anterior(w, seed) for seed in seeds)
                ways.append(algebra.all([there, self.parents(w)[b], inside]))
        return algebra.any(ways)

    def inseparable(self, x: str, y: str, given: Sequence[str] = (), never: Sequence[str] = ()) -> V:
        return super().inseparable(x, y, given, never) if never else self.married(x, y, [x, y, *given])
