"""Solving a theory with none but the clauses that `verify` accepts."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from sepsolve.encode.circuit import FALSE, TRUE, Place, Walks
from sepsolve.encode.definitions import Definitions
from sepsolve.encode.lemmas import Valuation
from sepsolve.encode.theory import Instance, Theory
from sepsolve.encode.window import COMMON_SOURCE, TRANSITIVITY, TRIPLE, Window
from sepsolve.logic.atoms import Independent, Inseparable
from sepsolve.logic.formulas import Formula, Not
from sepsolve.search.refiner import Refiner

FEW_VARIABLES = 10  # up to here, a walk is cheaper to define in full than to correct
FEW_DEPENDENT = 20


class Prover(Refiner):
    def __init__(self, theory: Theory) -> None:
        super().__init__(_Completion(theory))
        self.theory = theory
        dense = isinstance(theory, Window) and len(theory.variables) > FEW_VARIABLES
        self._patience = len(theory.variables) // 2 if dense else 0

    def satisfy(self, literals: Sequence[int], effort: int | None = None) -> Valuation | None:
        return self.solve(literals, self._broken_laws, effort)

    def _broken_laws(self, valuation: Valuation) -> list[int]:
        laws = map(self.theory.state, self.theory.at_stake(valuation.holds))
        return [law for law in laws if not valuation.holds(law)]

    def _refute(self, false: list[int], valuation: Valuation, end: int | None) -> None:
        theory, seen = self.theory, set[int]()
        while false:
            literal = false.pop()
            if literal in seen or abs(literal) not in theory.unsettled:
                continue
            seen.add(literal)
            if inputs := theory.gates.get(abs(literal)):
                if literal < 0:
                    false += (-each for each in inputs)
                else:
                    false += (each for each in inputs if not valuation.holds(each))
                continue
            walks, target = theory.arrivals[abs(literal)]
            self._lemmas[literal] += 1
            if self._lemmas[literal] > self._patience:
                if literal not in self.definitions.defined:
                    self.definitions.define(literal)
                    continue
                if literal > 0 and (loop := self._loop(walks, (target, None), valuation)):
                    theory.add(*loop)
                    continue
            lemma = valuation.lemma(literal)
            theory.add(-literal, *lemma)
            false += lemma

    def _loop(self, walks: Walks, end: Place, valuation: Valuation) -> list[int]:
        """If the end is marked by places that only mark each other: that some walk must enter them."""
        theory, marks = self.theory, walks.variables

        def arcs(place: Place) -> Iterator[tuple[Place, int]]:
            for before, there, condition in walks.arcs_into(place) if marks[place] != TRUE else ():
                yield before, theory.all([marks[before], there, condition])

        def behind(first: Place) -> dict[Place, None]:
            found, queue = {first: None}, [first]
            for place in queue:
                for before, arc in arcs(place):
                    if before not in found and valuation.claims(arc):
                        found[before] = None
                        queue.append(before)
            return found

        loop = behind(end)
        if not valuation.claims(marks[end]) or any(valuation.claims(walks.starts_at(p)) for p in loop):
            return []
        # The farthest place is the likeliest to lie on a short loop, whose clause is the strongest.
        *_, end = loop
        loop = behind(end)
        entries = [arc for place in loop for before, arc in arcs(place) if before not in loop]
        return [-marks[end], *map(walks.starts_at, loop), *entries]


class _Completion(Definitions):
    def __init__(self, theory: Theory) -> None:
        super().__init__(theory)
        self._completed: set[tuple[Walks, Place]] = set()

    def _support(self, walks: Walks, end: Place) -> Iterator[int]:
        """Each marked place is a start or has a marked place before it. Loops are ruled out as they occur."""
        yield from self._close(walks, end)
        circuit, marks, todo = self.circuit, walks.variables, [end]
        while todo:
            place = todo.pop()
            if (walks, place) not in self._completed and marks[place] not in (TRUE, FALSE):
                self._completed.add((walks, place))
                arcs = list(walks.arcs_into(place))
                entries = [
                    circuit.all([marks[before], there, condition]) for before, there, condition in arcs
                ]
                circuit.add(-marks[place], walks.starts_at(place), *entries)
                todo += (before for before, _, _ in arcs)
                yield walks.starts_at(place)
                yield from (each for _, *needed in arcs for each in needed)


def shortcuts(window: Window, formulas: Sequence[Formula]) -> Iterator[Instance]:
    """Laws that bear on these formulas. Walks alone would take exponentially long to show the same."""
    near: dict[str, dict[str, None]] = {v: {} for v in window.variables}
    for formula in () if window.problem.maximal else formulas:
        if isinstance(formula, Inseparable):
            near[formula.a][formula.b] = near[formula.b][formula.a] = None
    joined: dict[str, set[str]] = {}
    apart: dict[str, set[str]] = {v: set() for v in window.variables}
    for formula in formulas:
        atom = formula.part if isinstance(formula, Not) else formula
        if isinstance(atom, Independent) and len(pair := atom.xs + atom.ys) == 2 and near.keys() >= set(pair):
            if atom is formula:
                yield from ((TRIPLE, *pair, v, *atom.given) for v in near[pair[0]] if v in near[pair[1]])
            if not atom.given and len(window.variables) > FEW_VARIABLES and window.through is window.real:
                yield COMMON_SOURCE, *pair
                for a, b in permutations(pair):
                    (apart if atom is formula else joined).setdefault(a, set()).add(b)
    # All pairs are cubic in size. What depends on something independent of b cannot be anterior to b.
    for a, b in permutations(joined, 2):
        if len(joined) <= FEW_DEPENDENT or not joined[a].isdisjoint(apart[b]):
            yield TRANSITIVITY, a, b
