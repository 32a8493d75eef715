"""Formulas about a graph. Each prints as a line of the text language and has a value in every world."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from sepsolve.graphs.classes import GraphClass
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.graphs.world import World

V = TypeVar("V")


class Formula(ABC):
    """Combine formulas with `&`, `|` and `~`."""

    __slots__ = ()

    @abstractmethod
    def value(self, world: World[V]) -> V: ...

    def names(self) -> Iterable[str]:
        """The variables that it mentions."""
        return ()

    def observed_names(self) -> Iterable[str]:
        """Those of its variables that may not be latent."""
        return ()

    def within(self, graph_class: GraphClass) -> "Formula":
        """The formula as this class reads it. Raises `InputError` if it has no meaning there."""
        return self

    def conjuncts(self) -> Iterator["Formula"]:
        yield self

    def check_names(self, graph: Graph) -> None:
        graph.check_known(self.names())
        graph.check_observed(self.observed_names())

    def holds(self, graph: Graph, separation: str = "d") -> bool:
        if not isinstance(graph, Graph):
            raise TypeError(f"a formula holds in a Graph, not a {type(graph).__name__}; as_graph makes one")
        check_separation(separation, graph.kinds)
        self.check_names(graph)
        return self.value(World.of(graph, separation))

    def __and__(self, other: "Formula") -> "Formula":
        return And((*self.conjuncts(), *other.conjuncts()))

    def __or__(self, other: "Formula") -> "Formula":
        return Or(tuple(p for f in (self, other) for p in (f.parts if isinstance(f, Or) else [f])))

    def __invert__(self) -> "Formula":
        return self.part if isinstance(self, Not) else Not(self)

    def __bool__(self) -> bool:
        raise TypeError("a formula is neither true nor false by itself; combine formulas with &, | and ~")


class _Compound(Formula):
    __slots__ = ()
    parts: tuple[Formula, ...]

    def within(self, graph_class: GraphClass) -> Formula:
        parts = tuple(part.within(graph_class) for part in self.parts)
        return Not(*parts) if isinstance(self, Not) else And(parts) if isinstance(self, And) else Or(parts)

    def names(self) -> Iterable[str]:
        return (v for part in self.parts for v in part.names())

    def observed_names(self) -> Iterable[str]:
        return (v for part in self.parts for v in part.observed_names())

    def _joined(self, word: str) -> str:
        return word.join(f"({part})" if isinstance(part, And | Or) else str(part) for part in self.parts)


# Formulas are never changed, but not frozen either: that would double the time to read a large problem.
@dataclass(slots=True, unsafe_hash=True)
class Not(_Compound):
    part: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:  # type: ignore[override]
        return (self.part,)

    def value(self, world: World[V]) -> V:
        return world.algebra.negate(self.part.value(world))

    def __str__(self) -> str:
        return "not " + self._joined("")


@dataclass(slots=True, unsafe_hash=True)
class And(_Compound):
    parts: tuple[Formula, ...]

    def value(self, world: World[V]) -> V:
        return world.algebra.all([part.value(world) for part in self.parts])

    def conjuncts(self) -> Iterator[Formula]:
        return (conjunct for part in self.parts for conjunct in part.conjuncts())

    def __str__(self) -> str:
        return self._joined(" and ")


@dataclass(slots=True, unsafe_hash=True)
class Or(_Compound):
    parts: tuple[Formula, ...]

    def value(self, world: World[V]) -> V:
        return world.algebra.any([part.value(world) for part in self.parts])

    def __str__(self) -> str:
        return self._joined(" or ")
