"""Refutations: the clauses that matter, and a DRAT proof from them."""

from collections.abc import Sequence

from pysat.solvers import Solver

from sepsolve.solvers.brisk import BriskSolver
from sepsolve.solvers.sat import SatSolver


def needed_clauses(clauses: Sequence[list[int]], size: int) -> list[list[int]]:
    """Of unsatisfiable clauses over `size` variables, those that one refutation uses."""
    selectors = range(size + 1, size + 1 + len(clauses))
    solver = SatSolver([-selector, *clause] for selector, clause in zip(selectors, clauses, strict=True))
    solver.solve(selectors)
    return [clauses[selector - selectors.start] for selector in sorted(solver.core())]


class Refuter(BriskSolver):
    """A fresh solver, as the proof of one that was fed clauses between solves would not check."""

    def __init__(self, clauses: Sequence[list[int]]) -> None:
        self._solver = Solver("glucose42", with_proof=True)
        self.add(clauses)

    def proof(self, cases: Sequence[int] = ()) -> list[str]:
        """The lines of a DRAT proof, which refutes these literals one by one before the rest."""
        with self._solver:
            satisfiable = any(self.solve([case]) for case in cases) or self.solve()
            assert not satisfiable
            lines = list(map(str.strip, self._solver.get_proof()))
        return [*(line for line in lines if line != "0"), "0"]  # every failure logs the empty clause
