"""The Gibbs factorisation of Koster's Theorem 3.4, as text and as LaTeX."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from sepsolve.display import Displayed
from sepsolve.formats.latex import escaped
from sepsolve.graphs.edges import spell_all

Variables = tuple[str, ...]


class Conditional(NamedTuple):
    """The density of a cycle component given its boundary: the product of one function for each clique."""

    component: Variables
    boundary: Variables
    cliques: tuple[Variables, ...]


@dataclass(frozen=True)
class Factorisation(Displayed):
    variables: Variables
    conditionals: tuple[Conditional, ...]

    def _products(self, listed: Callable[[Variables], str], bar: str, psi: str, gap: str) -> Iterable[str]:
        number = count(1)
        yield f"p({listed(self.variables)})"
        yield gap.join(
            f"p({listed(c.component)}{bar + listed(c.boundary) if c.boundary else ''})"
            for c in self.conditionals
        )
        yield gap.join(
            "[" + gap.join(f"{psi % next(number)}({listed(clique)})" for clique in c.cliques) + "]"
            for c in self.conditionals
        )

    def __str__(self) -> str:
        return "\n  = ".join(self._products(spell_all, " | ", "psi%d", " "))

    def latex(self) -> str:
        """For math mode, with amsmath."""

        def listed(some: Variables) -> str:
            return ", ".join(rf"x_{{\text{{{escaped(v)}}}}}" for v in some)

        return " = ".join(self._products(listed, r" \mid ", r"\psi_{%d}", r"\,"))

    def to_json(self) -> dict[str, Any]:
        return {
            "conditionals": [c._asdict() for c in self.conditionals],
            "text": str(self),
            "latex": self.latex(),
        }
