"""An incremental SAT solver that heeds the time limit and Ctrl-C."""

from collections.abc import Iterable, Sequence
from threading import Event, Thread

from pysat.solvers import Solver

from sepsolve.clock import check_time, time_left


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
        solver, done = self._solver, Event()
        outcome: list[bool | None] = []

        def work() -> None:
            try:
                outcome.append(solver.solve_limited(assumptions, expect_interrupt=True))
            finally:
                done.set()

        check_time()
        try:
            Thread(target=work, daemon=True).start()
            while not done.wait(max(0, min(0.1, time_left()))):
                check_time()
        except BaseException:
            solver.interrupt()
            done.wait(1)
            raise
        if outcome not in ([True], [False]):
            raise MemoryError("the SAT solver stopped without an answer")
        return bool(outcome[0])

    def assignment(self) -> list[int]:
        """After a success: the true literal of each variable, in order."""
        return list(self._solver.get_model())

    def core(self) -> set[int]:
        """After a failure: assumptions that cannot all hold."""
        return set(self._solver.get_core() or ())
