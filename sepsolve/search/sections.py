"""Refuting a question by walks that cross each stretch of lines in one step.

A component of lines has exponentially many paths, which the solver would dismiss one at a time.
encodings/shortcuts.md has the arguments.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, permutations

from sepsolve.clock import check_time
from sepsolve.encode.circuit import TRUE
from sepsolve.encode.lemmas import Valuation
from sepsolve.encode.plain import Encoding
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import ARROW, BACK, LINE, Edge, edge
from sepsolve.graphs.tables import H, K, T, Table
from sepsolve.graphs.walks import spread, steps_of
from sepsolve.graphs.world import World
from sepsolve.logic.formulas import Formula
from sepsolve.search.deductions import colliders, opening
from sepsolve.search.refiner import PER_CLAUSE, OutOfEffort, Refiner
from sepsolve.search.requirements import Requirements

LEAPING = Table(
    "leaps",
    ({ARROW: (H, K), BACK: (T, None), LINE: (H, None)}, {ARROW: (H, K)}, {BACK: (T, None)}),
    "THK",
    frozenset({T, H}),
)
EACH = 4  # broken dependences taken up for one variable in one round


class Sections:
    """For a class of arrows and lines. `cost` is about the effort that the first question will take."""

    def __init__(self, requirements: Requirements, candidates: Iterable[Edge]) -> None:
        self.statements = requirements.statements
        encoding = Encoding(requirements.problem, candidates)
        self.circuit, self.world = encoding.circuit, encoding.world
        self.refiner = Refiner(encoding.definitions)
        self.components: dict[int, list[str]] = {}  # of the candidate lines
        for v, component in strong_components(self.world.steps, [LINE]).items():
            self.components.setdefault(component, []).append(v)
        pairs = sum(len(members) ** 2 for members in self.components.values())
        self.cost = PER_CLAUSE * pairs * len(self.world.steps)

    @cached_property
    def leaps(self) -> World[int]:
        """Here `a -- b` says that a and b share a component, and `a -> b` that a is a parent of b's."""
        edges = dict(leap for members in self.components.values() for leap in self._leaps_into(members))
        leaps = self.world.with_edges(edges)
        for leap, there in leaps.edges.items():
            if opening(self.statements, leap):
                self.circuit.add(-there)
        for deduction in colliders(self.statements, leaps.edges):
            self.circuit.add(*(option.value(leaps) for option in deduction.options))
        return leaps

    def _leaps_into(self, members: list[str]) -> Iterator[tuple[Edge, int]]:
        circuit, shared = self.circuit, self._shared(members)
        yield from ((edge(a, LINE, b), shared[a, b]) for a, b in combinations(members, 2))
        entries: dict[str, dict[str, int]] = {}
        for v in members:
            for step, a, there in self.world.steps[v]:
                if step == BACK:
                    entries.setdefault(a, {})[v] = there
        for a, arrows in entries.items():
            check_time()
            parent = {
                b: circuit.any([circuit.all([there, shared[v, b]]) for v, there in arrows.items()])
                for b in members
            }
            for b, c in permutations(members, 2):
                circuit.add(-shared[b, c], -parent[b], parent[c])
            if a in parent:
                circuit.add(-parent.pop(a))
            yield from (((a, ARROW, b), there) for b, there in parent.items())

    def _shared(self, members: list[str]) -> dict[tuple[str, str], int]:
        """Warshall's closure of the lines."""
        circuit = self.circuit
        shared = {(a, b): TRUE if a == b else self.world.edge(a, LINE, b) for a in members for b in members}
        detours = [(a, v, b) for v in members for a, b in combinations(members, 2) if v not in (a, b)]
        for a, v, b in detours:
            check_time()
            through = circuit.all([shared[a, v], shared[v, b]])
            shared[a, b] = shared[b, a] = circuit.any([shared[a, b], through])
        for a, v, b in detours:
            circuit.add(-shared[a, v], -shared[v, b], shared[a, b])
        return shared

    def refutes(self, claims: Sequence[Formula], settled: Iterable[Formula], effort: int) -> bool:
        """Whether the claims cut off a dependence of one of their variables. `settled` holds in any case."""
        about, leaps = list(dict.fromkeys(v for claim in claims for v in claim.names())), self.leaps
        literals = [formula.value(self.world) for formula in (*settled, *claims)]
        with suppress(OutOfEffort):
            return not self.refiner.solve(
                literals, lambda case: list(self._cut_off(leaps, case, about)), effort
            )
        return False

    def _cut_off(self, leaps: World[int], valuation: Valuation, about: list[str]) -> Iterator[int]:
        statements = self.statements
        present = ((leap, True) for leap, there in leaps.edges.items() if valuation.holds(there))
        steps = steps_of(self.world.frame.variables, present)
        arrived = spread(LEAPING, steps, statements.sources, statements.given)
        for y in about:
            for case in statements.nearest(statements.joined_mask[y] & ~arrived.get(y, 0), y, EACH):
                x, given = statements.cases[case]
                self.circuit.add(literal := leaps.reach(LEAPING, [y], dict.fromkeys(given, TRUE))(x))
                yield literal
