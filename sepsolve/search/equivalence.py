"""Markov equivalence of any two graphs, over their observed variables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sepsolve.display import Displayed
from sepsolve.encode.circuit import TRUE, Circuit
from sepsolve.encode.definitions import Definitions
from sepsolve.encode.difference import AnyStatement
from sepsolve.encode.induction import Induction
from sepsolve.errors import InputError
from sepsolve.graphs.edges import spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.search.invariants import Learner, Unmatched
from sepsolve.search.refiner import Refiner
from sepsolve.shrinking import shrink
from sepsolve.theorems import basis
from sepsolve.theorems.basis import Difference
from sepsolve.theorems.translation import equivalent_by_theorem


@dataclass(frozen=True)
class Equivalence(Displayed):
    """True if the graphs have the same separations. If not, `witness` holds in just one of them."""

    witness: Difference | None

    def __bool__(self) -> bool:
        return self.witness is None

    def __str__(self) -> str:
        if self.witness is None:
            return "equivalent"
        x, y, given, separated_in = self.witness
        which = "first" if separated_in == 1 else "second"
        return f"different: {Independent((x,), (y,), given)} holds only in the {which} graph"


def compare(first: Graph, second: Graph, separation: str = "d", plain: bool = False) -> Equivalence:
    for which, one, other in (("first", first, second), ("second", second, first)):
        if extra := sorted(set(one.observed) - set(other.observed)):
            raise InputError(
                f"the graphs must observe the same variables; only the {which} has {spell_all(extra)}"
            )
    found = solved(first, second, separation, (1, 2)) if plain else differences(first, second, separation)
    difference = next(found, None)
    return Equivalence(difference and smallest(first, second, separation, difference))


def smallest(first: Graph, second: Graph, separation: str, difference: Difference) -> Difference:
    """The same pair, with a given set from which no variable can be dropped."""
    x, y, given, separated_in = difference

    def still(fewer: list[str]) -> bool:
        verdicts = [graph.separated(x, y, fewer, separation) for graph in (first, second)]
        return verdicts == [separated_in == 1, separated_in == 2]

    x, y = sorted((x, y), key=first.variables.index)
    return Difference(x, y, tuple(shrink(given, still)), separated_in)


def differences(first: Graph, second: Graph, separation: str) -> Iterator[Difference]:
    """Statements on which the graphs differ: at least one, unless they are equivalent."""
    if first != second and not equivalent_by_theorem(first, second):
        yield from basis.differences(first, second, separation)
        sides = [
            side for side, graph in enumerate((first, second), 1) if not basis.has_basis(graph, separation)
        ]
        yield from unmatched(first, second, separation, sides)


def unmatched(first: Graph, second: Graph, separation: str, sides: Sequence[int]) -> Iterator[Difference]:
    """For each of `sides`, a statement that holds only there, unless an invariant shows that none does."""
    for side in sides:
        apart, joined = (first, second) if side == 1 else (second, first)
        theory = Induction(joined, apart, separation)
        try:
            Learner(theory, *theory.directions[0]).invariant()
        except Unmatched as found:
            walk = joined.connection(found.left, found.y, found.given, separation)
            assert walk is not None
            yield Difference(walk.steps[0][0], found.y, tuple(found.given), side)


def solved(first: Graph, second: Graph, separation: str, sides: Sequence[int]) -> Iterator[Difference]:
    """For each of `sides`, a statement that holds only there, if the solver finds one."""
    for side in sides:
        apart, joined = (g.under(separation) for g in ((first, second) if side == 1 else (second, first)))
        circuit = Circuit()
        statement = AnyStatement(circuit, first.observed)
        one, other = (World(circuit, graph, dict.fromkeys(graph.edges, TRUE)) for graph in (apart, joined))
        if valuation := Refiner(Definitions(circuit), plain=True).solve(
            [-statement.connected(one), statement.connected(other)]
        ):
            xs, ys, given = statement.read(valuation.holds)
            walk = joined.connection(xs, ys, given)
            assert walk is not None
            yield Difference(walk.steps[0][0], walk.steps[-1][2], given, side)
