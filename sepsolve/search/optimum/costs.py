"""What a graph pays for the soft lines that it breaks. Costs are whole numbers, so that ties are ties."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TypeVar, cast

from sepsolve.clock import check_time
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.walks import spread
from sepsolve.graphs.world import TRUTH, Algebra, World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.problem import Problem

V = TypeVar("V")


def exact(number: float) -> Fraction:
    """The number as it is written in decimals, so that 0.1 + 0.2 is 0.3."""
    return Fraction(str(number))


def atom_of(formula: Formula) -> tuple[Formula, bool]:
    """The formula without its leading negations, and the value that this must have."""
    wanted = True
    while isinstance(formula, Not):
        formula, wanted = formula.part, not wanted
    return formula, wanted


def elementary(formula: Formula) -> bool:
    return type(formula) is Independent and len(formula.xs) == 1 == len(formula.ys)


class Costs:
    """The soft lines of a problem, each with a whole weight."""

    def __init__(self, problem: Problem) -> None:
        self.lines, self.separation = problem.soft, problem.separation
        self._observed = len(problem.frame.observed)
        fractions = {weight: exact(weight or 0) for weight in {line.weight for line in self.lines}}
        self.unit = Fraction(1, lcm(*(fraction.denominator for fraction in fractions.values())))
        whole = {weight: int(fraction / self.unit) for weight, fraction in fractions.items()}
        self.weights = [whole[line.weight] for line in self.lines]
        self.atoms = [atom_of(line.formula) for line in self.lines]
        # Statements are tested in one sweep, with a bit for each source and given set.
        cases: dict[tuple[str, tuple[str, ...]], int] = {}
        self._places: list[tuple[str, int] | None] = [
            (atom.ys[0], cases.setdefault((atom.xs[0], atom.given), len(cases)))
            if isinstance(atom, Independent) and elementary(atom)
            else None
            for atom, _ in self.atoms
        ]
        self._sources: dict[str, int] = {}
        self._given: dict[str, int] = {}
        for (x, given), case in cases.items():
            check_time()
            self._sources[x] = self._sources.get(x, 0) | 1 << case
            for v in given:
                self._given[v] = self._given.get(v, 0) | 1 << case

    def broken(self, graph: Graph) -> tuple[int, ...]:
        """The positions of the lines that the graph breaks."""
        world, read = World.of(graph, self.separation), graph.under(self.separation)
        arrived = spread(CONNECTING, read.steps, self._sources, self._given, rank=read.rank)
        return tuple(
            position
            for position, ((atom, wanted), place) in enumerate(zip(self.atoms, self._places, strict=True))
            if wanted != (not arrived.get(place[0], 0) >> place[1] & 1 if place else atom.value(world))
        )

    def total(self, broken: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, broken))

    def number(self, cost: int) -> float:
        """A cost in the user's terms."""
        fraction = cost * self.unit
        return int(fraction) if fraction.denominator == 1 or fraction > 1 << 53 else float(fraction)

    def kept(self, broken: Iterable[int]) -> list[Formula]:
        """What holds in just the graphs that break these lines, and no others of any weight."""
        chosen = set(broken)
        lines = ((i, line) for i, line in enumerate(self.lines) if self.weights[i])
        return [~line.formula if i in chosen else line.formula for i, line in lines]

    def alike(self, one: Iterable[int], other: Iterable[int]) -> bool:
        """Whether two sets of broken lines differ in none of any weight."""
        return not self.total(set(one).symmetric_difference(other))

    def cell(self, hard: Problem, graph: Graph) -> Problem:
        """The graphs that obey the hard lines and break the same soft lines as this one."""
        kept = self.kept(self.broken(graph))
        if hard.like or not self._complete:
            return hard.narrowed(*kept)
        return replace(hard, like=graph).narrowed(
            *(f for f in kept if not isinstance(atom_of(f)[0], Independent))
        )

    @cached_property
    def about_separations(self) -> bool:
        """Whether equivalent graphs always break the same lines."""
        return all(isinstance(atom, Independent) for atom, _ in self.atoms)

    @cached_property
    def _complete(self) -> bool:
        """Whether the lines that a graph breaks settle all its separations."""
        statements = {
            (frozenset(atom.xs + atom.ys), frozenset(atom.given))
            for (atom, _), weight in zip(self.atoms, self.weights, strict=True)
            if weight and isinstance(atom, Independent) and elementary(atom)
        }
        return len(statements) << 3 == self._observed * (self._observed - 1) << self._observed

    def at_most(self, limit: int) -> list[Formula]:
        """What holds in just the graphs that cost no more than `limit`."""
        terms = [(line.formula, w) for line, w in zip(self.lines, self.weights, strict=True) if w]
        light = tuple(term for term in terms if term[1] <= limit)
        heavy = [formula for formula, weight in terms if weight > limit]
        return [*heavy, CostAtMost(light, limit)] if sum(weight for _, weight in light) > limit else heavy


@dataclass(slots=True, unsafe_hash=True)
class CostAtMost(Formula):
    """The weights of the formulas that fail add up to no more than `limit`."""

    terms: tuple[tuple[Formula, int], ...]
    limit: int

    def value(self, world: World[V]) -> V:
        algebra = world.algebra
        failing = [(algebra.negate(formula.value(world)), weight) for formula, weight in self.terms]
        if algebra is TRUTH:
            return cast(V, sum(weight for fails, weight in failing if fails) <= self.limit)
        within = algebra.true
        for place, digit in enumerate(_digits(algebra, failing)):
            within = (algebra.any if self.limit >> place & 1 else algebra.all)(
                [algebra.negate(digit), within]
            )
        return within

    def names(self) -> Iterable[str]:
        return (v for formula, _ in self.terms for v in formula.names())

    def __str__(self) -> str:
        return f"cost at most {self.limit} of (" + "; ".join(f"{f} @ {w}" for f, w in self.terms) + ")"


def _digits(algebra: Algebra[V], terms: list[tuple[V, int]]) -> Iterable[V]:
    """The binary digits, from the lowest, of the sum of the weights whose values hold."""

    def differ(a: V, b: V) -> V:
        return algebra.all([algebra.any([a, b]), algebra.negate(algebra.all([a, b]))])

    carries: list[V] = []
    for place in range(sum(weight for _, weight in terms).bit_length()):
        column = deque([*(value for value, weight in terms if weight >> place & 1), *carries])
        carries = []
        while len(column) > 1:
            check_time()
            a, b, c = column.popleft(), column.popleft(), column.popleft() if column else algebra.false
            column.append(differ(differ(a, b), c))
            carries.append(algebra.any([algebra.all([a, b]), algebra.all([differ(a, b), c])]))
        yield column[0] if column else algebra.false
