"""Refuting a problem on the edges that it leaves possible, however far apart the lines that clash."""

from collections.abc import Iterator, Sequence
from itertools import chain

from sepsolve.encode.sparse import SparseWindow
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.prover import Prover
from sepsolve.search.requirements import Requirements

EACH = 2  # broken statements taken up for one variable in one round


def clashing(
    window: SparseWindow, lines: Sequence[Line], problem: Problem, effort: int
) -> dict[Formula, int]:
    """These lines and enough facts of the problem to clash with them, each with its literal.

    Precondition: no graph of the problem satisfies the lines.
    """
    prover, requirements = Prover(window), Requirements(problem)
    others = (line for _, line in requirements.statements.rest)
    wanted = [line.formula for line in chain(lines, others, requirements.inseparables())]
    if source := problem.like:  # it settles a statement at once, which its local ones do only at length
        asked = (statement for line in lines for statement in _statements(line.formula))
        wanted += (each if each.holds(source, problem.separation) else ~each for each in asked)
    literals: dict[Formula, int] = {}
    while True:
        literals |= {formula: window.built(window.may, formula) for formula in wanted}
        if not (valuation := prover.satisfy(list(literals.values()), effort - prover.effort())):
            return literals
        graph = window.graph(valuation.holds)
        broken = list(requirements.broken_statements(graph, EACH)) or requirements.broken_demands(graph)
        wanted = [line.formula for _, line in broken]
        assert wanted


def _statements(formula: Formula) -> Iterator[Independent]:
    if isinstance(formula, Independent):
        yield formula
    elif isinstance(formula, Not):
        yield from _statements(formula.part)
    elif isinstance(formula, And | Or):
        for part in formula.parts:
            yield from _statements(part)
