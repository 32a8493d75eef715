"""Whether some lines can hold together, at a cost that depends on how many variables they name."""

from collections.abc import Iterable, Iterator, Sequence

from sepsolve.encode.window import Window, reduced, window_on
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Tiers
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.bystanders import actors
from sepsolve.search.prover import FEW_VARIABLES, Prover, shortcuts

FEW_ACTORS = 10  # with no more, lines about all variables are first tried in a window on these alone


def mentioned(formulas: Iterable[Formula]) -> set[str]:
    """The variables that a window needs. Tiers name many, and can do with any of them."""
    return {v for formula in formulas if not isinstance(formula, Tiers) for v in formula.names()}


class Viewer:
    """A window with a solver."""

    def __init__(self, window: Window) -> None:
        self.window, self.prover = window, Prover(window)
        self._literals: dict[Formula, int] = {}

    def literal(self, formula: Formula) -> int:
        if formula not in self._literals:
            self._literals[formula] = self.window.may(formula)
        return self._literals[formula]

    def satisfy(self, formulas: Sequence[Formula], effort: int | None = None) -> Graph | None:
        literals = list(map(self.literal, formulas))
        for instance in shortcuts(self.window, formulas):
            self.window.state(instance)
        valuation = self.prover.satisfy(literals, effort)
        return self.window.graph(valuation.holds) if valuation else None

    def clashing(self, formulas: Iterable[Formula]) -> set[Formula]:
        """After a failure: those of the formulas that it needed."""
        core = self.prover.solver.core()
        return {formula for formula in formulas if self.literal(formula) in core}


class Tester:
    """Tests lines against the class and all the variables of a problem, but against nothing else in it.

    Once all its tests together have spent `effort`, it raises `OutOfEffort`.
    """

    def __init__(self, problem: Problem, effort: int | None = None) -> None:
        self.problem, self.effort = reduced(problem).stating([]), effort
        self._viewers: dict[tuple[tuple[str, ...], bool], Viewer] = {}

    def test(self, lines: Sequence[Line], around: Iterable[str] = ()) -> Graph | list[Line]:
        """A graph that satisfies the lines, or some of them that clash."""
        formulas = [line.formula for line in lines]
        found = self.settle(formulas, around)
        if isinstance(found, Graph):
            return found
        core = found.clashing(formulas)
        return [line for line in lines if line.formula in core]

    def settle(self, formulas: Sequence[Formula], around: Iterable[str] = ()) -> Graph | Viewer:
        """A graph, or the viewer that has just failed.

        A graph is sought in ever wider windows, with the other variables isolated. A clash is sought in the
        same windows with the others free to do anything. In the widest window the two searches are one.
        """
        for variables in self._windows(formulas, around):
            if graph := self._satisfy(self.viewer(variables, closed=True), formulas):
                return graph
            whole = len(variables) == len(self.problem.frame.variables)
            viewer = self.viewer(variables, closed=whole)
            if whole or self._satisfy(viewer, formulas) is None:
                break
        return viewer

    def _satisfy(self, viewer: Viewer, formulas: Sequence[Formula]) -> Graph | None:
        before = viewer.prover.effort()
        graph = viewer.satisfy(formulas, self.effort)
        if self.effort is not None:
            self.effort -= viewer.prover.effort() - before
        return graph

    def viewer(self, variables: tuple[str, ...], closed: bool) -> Viewer:
        if (variables, closed) not in self._viewers:
            if len(self._viewers) == 8:
                del self._viewers[next(iter(self._viewers))]
            self._viewers[variables, closed] = Viewer(
                (Window if closed else window_on)(self.problem, variables)
            )
        return self._viewers[variables, closed]

    def _windows(self, formulas: Sequence[Formula], around: Iterable[str]) -> Iterator[tuple[str, ...]]:
        frame, inside = self.problem.frame, mentioned(formulas).union(around)
        acting = actors(self.problem.stating(map(Line, formulas)))
        if len(inside) == len(frame.variables) > FEW_VARIABLES and len(acting) <= FEW_ACTORS:
            yield tuple(acting)
        tiered = [v for formula in formulas for v in formula.names()]
        spare = [v for v in dict.fromkeys([*frame.latent, *tiered, *frame.observed]) if v not in inside]
        more = 1
        while True:
            yield tuple(v for v in frame.variables if v in inside)
            inside.update(spare[:more])
            more *= 2

    def minimal(self, lines: list[Line]) -> list[Line]:
        """Of lines that clash, some of which none can be dropped. The later ones are the first to go."""
        needed: list[Line] = []
        while lines:
            around = mentioned(line.formula for line in needed + lines)
            *lines, line = lines
            found = self.test(needed + lines, around)
            if isinstance(found, Graph):
                needed.append(line)
            else:
                lines = [line for line in lines if line in found]
        return needed[::-1]
