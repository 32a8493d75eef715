"""Estimating the coefficient of x -> y in a linear model, after section 4.4 of Spirtes et al.

In a graph without that arrow the coefficient is zero, and an estimate is consistent if it tends to zero.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from sepsolve.errors import InputError
from sepsolve.graphs.classes import GraphClass
from sepsolve.graphs.edges import ARROW, LINE, Names, names, spell, spell_all
from sepsolve.graphs.graph import check_statement
from sepsolve.graphs.tables import ANTERIORITY, CONNECTING, against, along
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula

V = TypeVar("V")


@dataclass(slots=True, unsafe_hash=True)
class _Estimate(Formula):
    x: str
    y: str
    given: tuple[str, ...] | None  # None: any set will do

    def within(self, graph_class: GraphClass) -> Formula:
        if LINE in graph_class.kinds:
            raise InputError(
                f"most graphs of class {graph_class.name} are no linear models, for their lines;"
                " ask about dag, mag, admg, directed or path-diagram"
            )
        return self

    def names(self) -> Iterable[str]:
        return self.x, self.y, *(self.given or ())

    def observed_names(self) -> Iterable[str]:
        return self.names()

    def _cut(self, world: World[V]) -> World[V]:
        """Without the arrow. The model is linear, so the rule is d-separation whatever the world's is."""
        edges = {e: there for e, there in world.edges.items() if e != (self.x, ARROW, self.y)}
        return World(world.algebra, world.frame, edges)

    def _feeds(self, world: World[V], paths: World[V], some: Iterable[str]) -> V:
        """The arrow is there, and in `paths` y leads to itself, to a selected variable or into `some`."""
        algebra, below = world.algebra, paths.reach(along(ARROW), [self.y], {})
        fed = algebra.any([below(v) for v in (self.y, *world.frame.selected, *some)])
        return algebra.all([world.edge(self.x, ARROW, self.y), fed])

    def _spelled(self, word: str) -> str:
        return f"{word} {spell(self.x)} -> {spell(self.y)}"

    def _regressors(self) -> str:
        return "" if self.given is None else f" on {spell_all([self.x, *self.given])}"


class Consistent(_Estimate):
    """The paper omits that y must lie on no cycle."""

    def value(self, world: World[V]) -> V:
        cut, x, y, given = self._cut(world), self.x, self.y, self.given
        leak = cut.inseparable(x, y) if given is None else cut.connected([x], [y], given)
        return world.algebra.negate(world.algebra.any([leak, self._feeds(world, world, given or ())]))

    def __str__(self) -> str:
        return self._spelled("regress") + self._regressors()


class Zero(_Estimate):
    def value(self, world: World[V]) -> V:
        linear = World(world.algebra, world.frame, world.edges)
        return world.algebra.negate(linear.connected([self.x], [self.y], self.given or ()))

    def __str__(self) -> str:
        return self._spelled("zero") + self._regressors()


@dataclass(slots=True, unsafe_hash=True)
class Instrumented(_Estimate):
    """Cov(by, y | given) / Cov(by, x | given) is the coefficient, even on a cycle through x -> y."""

    by: str | None

    def value(self, world: World[V]) -> V:
        algebra, cut, x, y, given = world.algebra, self._cut(world), self.x, self.y, self.given or ()
        if self.by is None:
            valid = algebra.any(
                [self._by_blanket(world, cut, z) for z in world.frame.observed if z not in (x, y)]
            )
        else:
            relevant, leak = (cut.connected([self.by], [v], given) for v in (x, y))
            valid = algebra.all([relevant, algebra.negate(leak)])
        return algebra.all([valid, algebra.negate(self._feeds(world, cut, given))])

    def _by_blanket(self, world: World[V], cut: World[V], z: str) -> V:
        """If some ancestors of z and y make z an instrument, so does the blanket of y among them."""
        algebra, frame, y = world.algebra, world.frame, self.y
        anterior = cut.reach(against(ANTERIORITY), (z, y, *frame.selected), {})
        always = dict.fromkeys(frame.selected, algebra.true)
        inside = {v: algebra.true if v == z else anterior(v) for v in frame.observed if v != y}
        near = cut.reach(CONNECTING, [y], inside | always)
        blanket = {v: algebra.all([there, near(v)]) for v, there in inside.items()}
        spoiled = algebra.any([blanket.pop(z), blanket.pop(self.x), self._feeds(world, cut, [z])])
        return algebra.all([cut.reach(CONNECTING, [z], blanket | always)(self.x), algebra.negate(spoiled)])

    def names(self) -> Iterable[str]:
        return self.x, self.y, *filter(None, [self.by]), *(self.given or ())

    def __str__(self) -> str:
        by = "" if self.by is None else f" by {spell(self.by)}"
        return self._spelled("instrument") + by + (f" | {spell_all(self.given)}" if self.given else "")


def _others(x: str, y: str, on: Names) -> tuple[str, ...]:
    others = tuple(v for v in names(on) if v != x)
    if y in (x, *others):
        raise InputError(f"{spell(y)} cannot be regressed on itself")
    return others


def consistent(x: str, y: str, on: Names | None = None) -> Consistent:
    """Regressing y on x and `on` estimates the coefficient of x -> y. Without `on`: some regression does."""
    others = _others(str(x), str(y), () if on is None else on)
    return Consistent(str(x), str(y), None if on is None else others)


def zero_coefficient(x: str, y: str, on: Names = ()) -> Zero:
    """In the regression of y on x and `on`, the coefficient of x must be zero."""
    return Zero(str(x), str(y), _others(str(x), str(y), on))


def instrumented(x: str, y: str, by: str | None = None, given: Names = ()) -> Instrumented:
    """`by` is an instrument for x -> y, given `given`.

    Without `by`: some variable is one, given some ancestors of itself and y. In an acyclic graph no other set
    can do more.
    """
    if by is None and names(given):
        raise InputError("a given set needs the instrument that it goes with")
    instrument = None if by is None else str(by)
    formula = Instrumented(str(x), str(y), names(given), instrument)
    check_statement([formula.x], [formula.y], [*formula.names()][2:])
    return formula
