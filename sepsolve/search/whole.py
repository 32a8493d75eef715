"""A problem as one formula, with its source graph replaced by local conditions or by enough statements."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from sepsolve.encode.inclusion import mutual_inclusion
from sepsolve.encode.plain import Encoding, plain_encoding
from sepsolve.graphs.moral import Moral
from sepsolve.graphs.tables import ANCESTRY
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import Not
from sepsolve.logic.problem import Problem
from sepsolve.search.finder import Finder
from sepsolve.search.requirements import Requirements
from sepsolve.solvers.elimination import Paths


def whole_encoding(problem: Problem) -> Encoding:
    if not (source := problem.like):
        return plain_encoding(problem)
    finder = Finder(Requirements(problem))
    edges = problem.graph_class.edges_among(problem.frame.variables)
    absent = [Not(HasEdge(edge)) for edge in edges if edge not in finder.edges]
    if not finder.is_moral:
        stated = {line.formula for line in problem.lines}
        facts = [fact for fact in finder.exact_facts(source) if fact not in stated]
        return plain_encoding(replace(problem, like=None).narrowed(*facts, *absent))
    encoding = plain_encoding(replace(problem, like=None).narrowed(*absent))
    world = _Gates(encoding.circuit, problem.frame, {edge: encoding.edges[edge] for edge in finder.edges})
    for literal in mutual_inclusion(world, source):
        encoding.require(literal)
    return encoding


class _Gates(Moral[int]):
    """Paths as gates, since the conditions need each of them both ways round."""

    @cached_property
    def _paths(self) -> dict[tuple[str, ...], Paths[int]]:
        return {}

    def path(self, a: str, b: str, kinds: Iterable[str] = ANCESTRY) -> int:
        if (kinds := tuple(kinds)) not in self._paths:
            self._paths[kinds] = Paths(self.algebra, self.steps, kinds, lambda literal: literal)
        return self._paths[kinds].arrives({a: self.algebra.true}, b)
