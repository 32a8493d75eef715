"""Solving a circuit whose walks are encoded only as far as the solver gets them wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from sepsolve.encode.circuit import TRUE
from sepsolve.encode.definitions import Definitions
from sepsolve.encode.lemmas import Valuation
from sepsolve.solvers.sat import SatSolver

# Lemmas are cheap but can be exponentially many. After this many, a literal is defined in full.
WALKS_BEFORE_CLOSURE = 3
CUTS_BEFORE_SUPPORT = 30


class Refiner:
    def __init__(self, definitions: Definitions, plain: bool = False) -> None:
        self.definitions, self.circuit, self.plain = definitions, definitions.circuit, plain
        self.solver = SatSolver()
        self._loaded = 0
        self._lemmas: Counter[object] = Counter()

    def require(self, *clause: int) -> None:
        self.solver.add([clause])
        self._declare(clause)

    def _declare(self, literals: Iterable[int]) -> None:
        if self.plain:
            for literal in literals:
                self.definitions.define(literal)

    def load(self) -> None:
        self.solver.add([*self.circuit.clauses[self._loaded :], [TRUE, self.circuit.size]])
        self._loaded = len(self.circuit.clauses)

    def solve(
        self, assumptions: Sequence[int], objections: Callable[[Valuation], list[int]] = lambda _: []
    ) -> Valuation | None:
        """Inputs under which the assumptions really hold, and to which there is no objection.

        An objection is a literal that has been required but is false.
        """
        self._declare(assumptions)
        while True:
            self.load()
            if not self.solver.solve(assumptions):
                return None
            valuation = Valuation(self.circuit, self.solver.assignment())
            false = [literal for literal in assumptions if not valuation.holds(literal)] or objections(
                valuation
            )
            if not false:
                return valuation
            self._refute(false, valuation)

    def _refute(self, false: list[int], valuation: Valuation) -> None:
        """Adds clauses by which these inputs make each of the literals false."""
        circuit, seen = self.circuit, set[int]()
        while false:
            literal = false.pop()
            if (
                literal in seen
                or abs(literal) not in circuit.unsettled
                or literal in self.definitions.defined
            ):
                continue
            seen.add(literal)
            if inputs := circuit.gates.get(abs(literal)):
                if literal < 0:
                    false += (-each for each in inputs)
                else:
                    easiest_first = sorted(inputs, key=lambda each: abs(each) in circuit.unsettled)
                    false.append(next(each for each in easiest_first if not valuation.holds(each)))
                continue
            self._lemmas[literal] += 1
            if self._lemmas[literal] > (CUTS_BEFORE_SUPPORT if literal > 0 else WALKS_BEFORE_CLOSURE):
                self.definitions.define(literal)
            else:
                lemma = valuation.lemma(literal)
                circuit.add(-literal, *lemma)
                false += lemma
