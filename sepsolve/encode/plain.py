"""A problem's variables as literals, and its plain encoding: every axiom and line defined in full."""

from collections.abc import Iterable

from sepsolve.encode.circuit import Circuit
from sepsolve.encode.definitions import Definitions
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.world import World
from sepsolve.logic.problem import Problem


class Encoding:
    """A variable for each edge of the class, or for each of the `candidates`."""

    def __init__(self, problem: Problem, candidates: Iterable[Edge] | None = None) -> None:
        self.problem, self.circuit = problem, Circuit()
        self.definitions = Definitions(self.circuit)
        edges = problem.graph_class.edges_among(problem.frame.variables) if candidates is None else candidates
        self.edges = {edge: self.circuit.variable() for edge in edges}
        self.world = World(self.circuit, problem.frame, self.edges, problem.separation, problem.maximal)

    def require_axioms(self) -> None:
        for axiom in self.problem.graph_class.axioms:
            for a, b in axiom.pairs(self.problem.frame.variables, self.edges):
                self.require(axiom.holds(self.world, a, b))

    def require(self, literal: int) -> None:
        self.circuit.add(literal)
        self.definitions.define(literal)


def plain_encoding(problem: Problem) -> Encoding:
    """Clauses whose solutions, cut down to the edges, are the graphs of a problem with no source graph."""
    encoding = Encoding(problem)
    encoding.require_axioms()
    for line in problem.lines:
        encoding.require(line.formula.value(encoding.world))
    for only in problem.only:
        for part in only.dependences(problem.frame.observed):
            encoding.require(encoding.world.inseparable(*part))
    return encoding
