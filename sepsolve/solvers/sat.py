"""An incremental SAT solver that heeds the time limit and Ctrl-C."""

from collections.abc import Iterable, Sequence

from pysat.solvers import Solver

from sepsolve.clock import aside, check_time


class SatSolver:
    def __init__(self, clauses: Iterable[Sequence[int]] = ()) -> None:
        self._solver = Solver("glucose42")  # unlike CaDiCaL, it can be interrupted and lets other threads run
        self.add(clauses)

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        add = self._solver.solver.add_clause
        for count, clause in enumerate(clauses):
            add(clause)
            if not count & 0xFFFF:
                check_time()

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.set_phases(literals)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Solves in another thread: a signal that reaches a solver in the main thread corrupts it."""
        solver = self._solver
        outcome = aside(lambda: solver.solve_limited(assumptions, expect_interrupt=True), solver.interrupt)
        if outcome is None:
            raise MemoryError("the SAT solver stopped without an answer")
        return bool(outcome)

    def assignment(self) -> list[int]:
        """After a success: the true literal of each variable, in order."""
        return list(self._solver.get_model())

    def core(self) -> set[int]:
        """After a failure: assumptions that cannot all hold."""
        return set(self._solver.get_core() or ())
