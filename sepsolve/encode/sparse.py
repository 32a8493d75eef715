"""The plain encoding, less the edges between variables that the problem itself separates."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations, product

from sepsolve.encode.circuit import Walks
from sepsolve.encode.theory import Instance
from sepsolve.encode.window import Window
from sepsolve.graphs.blankets import inseparable_pairs
from sepsolve.graphs.edges import spell_all, spell_edge
from sepsolve.graphs.tables import Table
from sepsolve.graphs.walks import Steps
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula
from sepsolve.logic.problem import Problem


class SparseWindow(Window):
    """Every graph of the problem, with all its variables in view."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, ())
        self.variables, apart = problem.frame.variables, _separated(problem)
        self.edges = {
            e: self.input(spell_edge(e))
            for e in problem.graph_class.edges_among(self.variables)
            if frozenset(e[::2]) not in apart
        }
        self.real = self.through = self.judged = World(
            self, problem.frame, self.edges, problem.separation, problem.maximal
        )

    def reach(
        self, table: Table, steps: Steps[int], start: Mapping[str, int], given: Mapping[str, int]
    ) -> Callable[[str], int]:
        """Walks of the graph itself are named in full, so that a proof may leave out the lines it tried."""
        if steps is not self.real.steps and steps is not self.real.connecting_steps:
            return super().reach(table, steps, start, given)
        name = f"{table.name} from {spell_all(start)} | {spell_all(sorted(given))}"
        self.walks[name] = walks = Walks(table, steps, start, given)
        return partial(self._arrival, walks)

    def may(self, formula: Formula) -> int:
        return formula.value(self.real)

    def at_stake(self, holds: Callable[[int], bool]) -> Iterator[Instance]:
        graph = self.graph(holds)
        for axiom in self.problem.graph_class.axioms:
            yield from ((axiom.rule, *pair) for pair in axiom.breaches(graph))


def _separated(problem: Problem) -> set[frozenset[str]]:
    apart: set[frozenset[str]] = set()
    if source := problem.like:
        apart.update(map(frozenset, combinations(source.observed, 2)))
        apart -= set(map(frozenset, inseparable_pairs(source.under(problem.separation), source.observed)))
    for line in problem.lines:
        for formula in line.formula.conjuncts():
            if isinstance(formula, Independent):
                apart.update(map(frozenset, product(formula.xs, formula.ys)))
    return apart
