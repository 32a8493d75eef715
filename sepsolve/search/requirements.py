"""A problem, prepared for testing graphs against it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Adjacent, HasEdge
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.deductions import excluded
from sepsolve.search.demands import Closedness, Likeness
from sepsolve.search.statements import Fact, Statements


class Requirements:
    """With `edges`, no others are tried."""

    def __init__(self, problem: Problem, edges: Iterable[Edge] | None = None) -> None:
        limits.check_for_solver(problem.frame.variables)
        self.problem = problem
        self.edges = None if edges is None else set(edges)
        observed, separation = problem.frame.observed, problem.separation
        self.likeness = Likeness(problem.like, separation) if problem.like else None
        self.closures = [Closedness(only, observed, separation) for only in problem.only]
        self.demands: list[Closedness | Likeness] = [*self.closures, *filter(None, [self.likeness])]

    @cached_property
    def statements(self) -> Statements:
        """The problem's statements, and the local ones of its source graph."""
        local = self.likeness.local_lines() if self.likeness else ()
        return Statements(self.problem.frame.variables, chain(self.problem.lines, local))

    def candidates(self) -> list[Edge]:
        """The edges of the class that no short argument rules out."""
        problem, statements = self.problem, self.statements
        denied = [formula.part for formula, _ in statements.rest if isinstance(formula, Not)]
        apart = {pair for f in denied if isinstance(f, Adjacent) for pair in ((f.a, f.b), (f.b, f.a))}
        absent = {f.edge for f in denied if isinstance(f, HasEdge)}
        edges: list[Edge] = []
        for a, b in combinations(problem.frame.variables, 2):
            if (a, b) not in apart and (not self.likeness or self.likeness.may_join(a, b)):
                check_time()
                if not statements.sources[a] & statements.apart_mask[b]:
                    between = filter(self.allows, problem.graph_class.edges_between(a, b))
                    edges += (e for e in between if e not in absent and not excluded(statements, e))
        return edges

    def allows(self, edge: Edge) -> bool:
        return self.edges is None or edge in self.edges

    def inseparables(self) -> Iterator[Line]:
        return (line for demand in self.demands for line in demand.inseparables())

    def broken_statements(self, graph: Graph, each: int | None = None) -> Iterator[Fact]:
        read = graph.under(self.problem.separation)
        return self.statements.broken(read, read, each)

    def broken_formulas(self, graph: Graph) -> Iterator[Fact]:
        world = World.of(graph, self.problem.separation)
        return (fact for fact in self.statements.rest if not fact[0].value(world))

    def broken_demands(self, graph: Graph, explicit: bool = False) -> Iterator[Fact]:
        return ((line.formula, line) for demand in self.demands for line in demand.broken(graph, explicit))

    def met_by(self, graph: Graph) -> bool:
        frame = self.problem.frame
        if graph.variant(()) != frame or not self.problem.graph_class.check(graph):
            return False
        return not (
            any(self.broken_statements(graph))
            or any(self.broken_formulas(graph))
            or any(self.broken_demands(graph))
        )
