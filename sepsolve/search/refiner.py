"""Solving a circuit whose walks are encoded only as far as the solver gets them wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from sepsolve.encode.circuit import TRUE
from sepsolve.encode.definitions import Definitions
from sepsolve.encode.lemmas import Arcs, Valuation
from sepsolve.solvers.metered import MeteredSolver

# Lemmas are cheap but can be exponentially many. After this many, a literal is defined in full.
WALKS_BEFORE_CLOSURE = 3
CUTS_BEFORE_SUPPORT = 30

# Effort is a count that is the same in every run. These weights make its unit about a microsecond.
PER_ROUND, PER_LEMMA, PER_CLAUSE, PER_CONFLICT = 300, 50, 5, 20
PROPAGATIONS_PER_UNIT, VARIABLES_PER_UNIT, INPUTS_PER_UNIT = 12, 2, 4


class OutOfEffort(Exception):
    """The question is still open. Asking it again goes on from here. It may say how much was spent."""


class Refiner:
    def __init__(self, definitions: Definitions, plain: bool = False) -> None:
        self.definitions, self.circuit, self.plain = definitions, definitions.circuit, plain
        self.solver = MeteredSolver()
        self.proposal = Valuation(self.circuit, [TRUE])  # the latest
        self._rounds_effort, self._inputs = 0, self.circuit.size
        self.arcs = Arcs()
        self._loaded = 0
        self._lemmas: Counter[int] = Counter()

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

    def most_cut(self) -> list[str]:
        """The variables of the walk that proposals have most often lacked."""
        lacked = (literal for literal, _ in self._lemmas.most_common() if literal > 0)
        if (literal := next(lacked, None)) is None:
            return []
        walks, target = self.circuit.arrivals[literal]
        return [*walks.start, target]

    def effort(self) -> int:
        """All that has been spent so far."""
        conflicts, propagations = self.solver.spent()
        solving = conflicts * PER_CONFLICT + propagations // PROPAGATIONS_PER_UNIT
        return solving + self._rounds_effort + len(self.circuit.clauses) * PER_CLAUSE

    def solve(
        self,
        assumptions: Sequence[int],
        objections: Callable[[Valuation], list[int]] = lambda _: [],
        effort: int | None = None,
    ) -> Valuation | None:
        """Inputs under which the assumptions really hold, and to which there is no objection.

        An objection is a literal that has been required but is false. Past `effort`, raises `OutOfEffort`.
        """
        self._declare(assumptions)
        end = None if effort is None else self.effort() + effort
        while self._propose(assumptions, end):
            self.proposal = valuation = Valuation(self.circuit, self.solver.assignment(), self.arcs)
            false = [literal for literal in assumptions if not valuation.holds(literal)]
            false = false or objections(valuation)
            if not false:
                return valuation
            self._refute(false, valuation, end)
        return None

    def _propose(self, assumptions: Sequence[int], end: int | None) -> bool:
        if end is None:
            self.load()
            return self.solver.solve(assumptions)
        self._rounds_effort += PER_ROUND + self.circuit.size // VARIABLES_PER_UNIT
        if (left := end - self.effort()) > 0:
            self.load()
            found = self.solver.attempt(assumptions, 1 + left // PER_CONFLICT, left * PROPAGATIONS_PER_UNIT)
            if found is not None:
                return found
        raise OutOfEffort

    def _refute(self, false: list[int], valuation: Valuation, end: int | None) -> None:
        """Adds clauses by which these inputs make each of the literals false, while effort is left."""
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
                self._rounds_effort += PER_LEMMA + self._inputs // INPUTS_PER_UNIT
            if end is not None and self.effort() > end:
                return
