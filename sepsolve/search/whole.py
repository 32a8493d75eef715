"""A problem as one formula, with its source graph replaced by enough statements."""

from dataclasses import replace

from sepsolve.encode.plain import Encoding, plain_encoding
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import Not
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements


def whole_encoding(problem: Problem) -> Encoding:
    if problem.like:
        finder = Finder(Requirements(problem))
        stated = {line.formula for line in problem.lines}
        facts = [fact for fact in finder.exact_facts(problem.like) if fact not in stated]
        edges = problem.graph_class.edges_among(problem.frame.variables)
        absent = (Not(HasEdge(edge)) for edge in edges if edge not in finder.edges)
        problem = replace(problem, like=None).narrowed(*facts, *absent)
    return plain_encoding(problem)
