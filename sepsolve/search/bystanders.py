"""Variables that are only ever said to be independent of others. encodings/shortcuts.md has the arguments.

If any graph fits, one does in which they are no more than hidden causes. That leaves far fewer edges to try.
"""

from collections.abc import Collection, Iterable

from sepsolve.graphs.classes import RECIPROCAL
from sepsolve.graphs.edges import ARC, ARROW, Edge
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem


def is_dependence(line: Line) -> bool:
    return isinstance(line.formula, Not) and isinstance(line.formula.part, Independent)


def only_statements(problem: Problem) -> bool:
    stated = all(isinstance(line.formula, Independent) or is_dependence(line) for line in problem.lines)
    return stated and problem.separation == "d" and not problem.like and not problem.only


def actors(problem: Problem) -> list[str]:
    """The variables that are no bystanders."""
    if not only_statements(problem):
        return list(problem.frame.variables)
    active = {v for line in problem.lines for v in _active(line.formula)}
    return [v for v in problem.frame.variables if v in active]


def _active(formula: Formula) -> Iterable[str]:
    return formula.given if isinstance(formula, Independent) else formula.names()


def sufficient_edges(problem: Problem) -> list[Edge]:
    """If some graph satisfies the lines, or some of them, so does one with none but these edges."""
    inside, graph_class = set(actors(problem)), problem.graph_class
    causes, effects = ARC not in graph_class.kinds, graph_class == RECIPROCAL
    return [
        (a, kind, b)
        for a, kind, b in graph_class.edges_among(problem.frame.variables)
        if (a in inside and b in inside)
        or (kind == ARROW and ((causes and b in inside) or (effects and a in inside)))
    ]


def among(lines: Iterable[Line], inside: Collection[str]) -> list[Line]:
    """The statements that make actors of none but these variables, and are about at least one of them."""
    some = set(inside)
    return [
        line
        for line in lines
        if some.issuperset(_active(line.formula)) and len(set(line.formula.names()) - some) < 2
    ]
