"""A SAT solver for many easy questions, each of which takes less time than starting a thread."""

from collections.abc import Sequence

from sepsolve.clock import check_time
from sepsolve.solvers.metered import UNLIMITED, MeteredSolver

EASY_CONFLICTS = 200


class BriskSolver(MeteredSolver):
    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Tries briefly in this thread. Told to expect an interrupt, PySAT leaves signals to Python."""
        check_time()
        self._solver.conf_budget(EASY_CONFLICTS)
        found: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        self._solver.conf_budget(UNLIMITED)
        return super().solve(assumptions) if found is None else found
