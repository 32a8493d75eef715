"""What lines about variables out of view say of hidden causes. See encodings/certificates.md."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from sepsolve.encode.circuit import TRUE
from sepsolve.graphs.edges import ARC, spell, spell_all
from sepsolve.graphs.tables import CONNECTING, H, K, T
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula

V = TypeVar("V")

# A walk may go on against an arrow from T or K. At a given variable, a step that would land in H lands in K.
TURNING = replace(CONNECTING, name="turns", ends=frozenset({T, K}))
COLLIDING = replace(CONNECTING, name="collides", ends=frozenset({H, K}))


@dataclass(slots=True, unsafe_hash=True)
class CommonCause(Formula):
    """A variable not `among` these leads to both a and b, by paths that hold an arrow and avoid them."""

    a: str
    b: str
    among: tuple[str, ...]

    def value(self, world: World[V]) -> V:
        """In the world of a window's detours."""
        return world.edge(self.a, ARC, self.b)

    def names(self) -> Iterable[str]:
        return self.among

    def __str__(self) -> str:
        return f"{spell(self.a)} <-> {spell(self.b)} beyond {spell_all(self.among)}"


class Causes:
    def __init__(self, world: World[int], in_view: Collection[str]) -> None:
        self.world, self.in_view = world, set(in_view)
        self.lines: dict[str, dict[tuple[int, tuple[str, ...], tuple[str, ...]], None]] = {}

    def note(self, statement: Independent, truth: int) -> None:
        for outer, inner in ((statement.xs, statement.ys), (statement.ys, statement.xs)):
            if self.in_view.issuperset([*inner, *statement.given]):
                for u in (u for u in outer if u not in self.in_view):
                    self.lines.setdefault(u, {})[truth, inner, statement.given] = None

    def bind_all(self) -> bool:
        """Whether each variable out of view has a line."""
        return len(self.lines) + len(self.in_view) == len(self.world.frame.variables)

    def possible(self, a: str, b: str) -> int:
        """Some variable out of view could lead to both a and b, and break none of its lines."""
        if not self.bind_all():
            return TRUE
        algebra = self.world.algebra
        return algebra.any(
            algebra.all(
                -algebra.all([truth, self._reaches_parents(v, start, given)])
                for truth, start, given in lines
                for v in (a, b)
            )
            for lines in self.lines.values()
        )

    def _reaches_parents(self, v: str, start: tuple[str, ...], given: tuple[str, ...]) -> int:
        table = COLLIDING if v in given else TURNING
        return TRUE if v in start else self.world.reach(table, start, dict.fromkeys(given, TRUE))(v)
