"""A SAT solver that can give up after an amount of work, which unlike time is the same in every run."""

from collections.abc import Sequence

from sepsolve.solvers.sat import SatSolver

UNLIMITED = -1


class MeteredSolver(SatSolver):
    def spent(self) -> tuple[int, int]:
        """The conflicts and the propagations so far."""
        counts = self._solver.accum_stats()
        return counts["conflicts"], counts["propagations"]

    def attempt(self, assumptions: Sequence[int], conflicts: int, propagations: int) -> bool | None:
        """None if either allowance runs out first. The solver looks at them only when it restarts."""
        before = self.spent()
        self._solver.conf_budget(conflicts)
        self._solver.prop_budget(propagations)
        try:
            return self.solve(assumptions)
        except MemoryError:  # which is how `solve` reads a stop without an answer
            after = self.spent()
            if after[0] - before[0] < conflicts and after[1] - before[1] < propagations:
                raise
            return None
        finally:
            self._solver.conf_budget(UNLIMITED)
