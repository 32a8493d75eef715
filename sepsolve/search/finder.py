"""Finding graphs by SAT: propose one, see what it breaks, teach the solver that, and propose again."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, filterfalse, islice
from typing import TYPE_CHECKING

from sepsolve.encode.circuit import TRUE
from sepsolve.encode.difference import AnyStatement
from sepsolve.encode.inclusion import inclusion
from sepsolve.encode.lemmas import Valuation
from sepsolve.encode.plain import Encoding
from sepsolve.graphs.axioms import maximal
from sepsolve.graphs.classes import RECIPROCAL
from sepsolve.graphs.edges import ARROW, LINE, Edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.moral import Moral
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.search.deductions import Deduction, colliders
from sepsolve.search.refiner import PER_CLAUSE, OutOfEffort, Refiner
from sepsolve.search.requirements import Requirements
from sepsolve.search.statements import Fact
from sepsolve.solvers.sat import SatSolver
from sepsolve.theorems.basis import confounded

if TYPE_CHECKING:
    from sepsolve.search.glimpses import Glimpses
    from sepsolve.search.local.search import LocalSearch
    from sepsolve.search.sections import Sections

log = logging.getLogger("sepsolve")

EACH = 2  # broken statements taken up for one variable in one round
SPARE_EDGES = 200  # with this many more candidates than statements, the search starts from no edges
# Local search is slow to load, and the more statements there are, the less it has to offer.
FIRST_EFFORT, EFFORT_PER_STATEMENT = 100_000, 50  # what the solver gets before local search joins in
QUICK = 30_000  # its first turn, where statements are many
LEAST_EFFORT = 2_000  # successes of local search shorten the solver's first turn down to this
FEW_STATEMENTS = 4  # for each candidate edge
LOCAL_SHARE = 3  # the ratio of their efforts: for local search while it is promising, then against it


class Finder:
    """With `plain`, every edge is a candidate and every line is encoded in full from the start."""

    def __init__(self, requirements: Requirements, plain: bool = False) -> None:
        self.requirements = requirements
        self.problem = problem = requirements.problem
        self._encoding = encoding = Encoding(problem, None if plain else requirements.candidates())
        self.circuit, self.edges, self.world = encoding.circuit, encoding.edges, encoding.world
        if not plain and not confounded(problem.frame, self.edges, problem.separation):
            self.world = Moral(self.circuit, problem.frame, self.edges, maximal=problem.maximal)
        self.refiner = Refiner(encoding.definitions, plain)
        self.edge_of = {v: edge for edge, v in self.edges.items()}
        self.facts: dict[tuple[int, ...], Sequence[Fact]] = {}  # clauses, and the lines that they rest on
        self.latest: Graph | None = None
        self.settled: dict[Edge, int] = {}  # edges that every graph has or lacks, and their true literals
        self._claims: dict[int, Formula] = {}
        self._clash: list[Line] | None = None  # if a window gave the latest "no", the lines that it needed
        size = requirements.statements.size
        self._plain = plain
        self._patience = FIRST_EFFORT + EFFORT_PER_STATEMENT * size
        few = not problem.like and size < FEW_STATEMENTS * len(self.edges)
        # Where local search succeeds at all, it has mostly done so within this effort.
        self._promise = max(size**3 // 4, LOCAL_SHARE * self._patience) if few else 0
        self._spelled_out = False
        self.watched = [self.state(fact) for fact in requirements.statements.rest]
        for line in requirements.inseparables():
            self.state((line.formula, line))
        if plain:
            for line in problem.lines:
                self.state((line.formula, line))
            encoding.require_axioms()
        else:
            for deduction in colliders(requirements.statements, self.edges):
                self.conclude(deduction)
            crowded = len(self.edges) > SPARE_EDGES + size and not problem.only
            self.prefer(problem.like.edges if problem.like else () if crowded else self.edges)

    @cached_property
    def is_moral(self) -> bool:
        """Whether the source graph, and every graph sought, is a reciprocal one with nothing hidden."""
        like = self.problem.like
        plain = like is not None and like.observed == like.variables and bool(RECIPROCAL.check(like))
        return plain and isinstance(self.world, Moral)

    def literal(self, formula: Formula) -> int:
        literal = formula.value(self.world)
        self._claims[literal], self._claims[-literal] = formula, ~formula
        return literal

    def state(self, fact: Fact) -> int:
        return self.conclude(Deduction((fact,), (fact[0],)))[0]

    def conclude(self, deduction: Deduction) -> tuple[int, ...]:
        clause = tuple(map(self.literal, deduction.options))
        if clause not in self.facts:
            self.facts[clause] = deduction.premises
            self.refiner.require(*clause)
        return clause

    def learn(self, literal: int) -> None:
        """Records what holds in every graph of the set."""
        self.circuit.add(literal)
        if abs(literal) in self.edge_of:
            self.settled[self.edge_of[abs(literal)]] = literal
        if -literal in self.edge_of:
            self.refiner.arcs.rule_out(-literal)

    def prefer(self, edges: Iterable[Edge]) -> None:
        """The next search starts from these edges."""
        self.refiner.load()
        self.refiner.solver.prefer(self._exactly(edges))

    def _exactly(self, edges: Iterable[Edge]) -> list[int]:
        present = set(edges)
        return [v if edge in present else -v for edge, v in self.edges.items()]

    def find(self, *assumed: int, turns: int | None = None) -> Graph | None:
        """A graph of the set in which these literals hold too. After `turns`, raises `OutOfEffort`.

        The solver, two relaxations and local search take ever longer turns. The relaxations can only
        refute, and local search can only find.
        """
        if self._plain:
            return self.solve(assumed)
        if self._clash is not None and self._refuted_in_a_window(assumed, 0):  # refusals come in runs
            return None
        first, late = self._patience if self._promise else min(QUICK, self._patience), 0
        for effort in (first << turn for turn in islice(count(), turns)):
            self._spell_out()
            with suppress(OutOfEffort):
                graph = self.solve(assumed, effort)
                self._patience = max(self._patience, effort)
                return graph
            if self.problem.like:
                continue
            if self._refuted_by_sections(assumed, effort):
                return None
            if effort < self._patience:
                continue
            if self._refuted_in_a_window(assumed, late):
                return None
            share = effort * LOCAL_SHARE if effort * LOCAL_SHARE <= self._promise else effort // LOCAL_SHARE
            if graph := self._search_locally(assumed, share, late > 0):
                self._patience = max(LEAST_EFFORT, self._patience // 4)
                return graph
            late += 1
        raise OutOfEffort

    def _formulas(self, literals: Iterable[int]) -> Iterator[Formula]:
        for literal in literals:
            if abs(literal) in self.edge_of:
                there = HasEdge(self.edge_of[abs(literal)])
                yield there if literal > 0 else ~there
            elif literal in self._claims:
                yield self._claims[literal]

    @cached_property
    def _sections(self) -> "Sections | None":
        if self._promise or set(self.problem.graph_class.kinds) != {ARROW, LINE}:
            return None
        from sepsolve.search.sections import Sections

        return Sections(self.requirements, self.edges)

    def _refuted_by_sections(self, assumed: Sequence[int], effort: int) -> bool:
        if not assumed or not self._sections or self._sections.cost > self.refiner.effort():
            return False
        claims, settled = list(self._formulas(assumed)), self._formulas(self.settled.values())
        return self._sections.refutes(claims, settled, effort)

    @cached_property
    def _glimpses(self) -> "Glimpses":
        from sepsolve.search.glimpses import Glimpses

        return Glimpses(self.problem)

    def _refuted_in_a_window(self, assumed: Sequence[int], turn: int) -> bool:
        self._clash = self._glimpses.clash(list(self._formulas(assumed)), self.refiner.most_cut(), turn)
        return self._clash is not None

    def _spell_out(self) -> None:
        """Hard proofs go faster with some conditions stated in full. Easy problems skip that."""
        problem, world = self.problem, self.world
        closures = self.edges if maximal in problem.graph_class.axioms else problem.frame.variables
        cost = max(PER_CLAUSE * len(self.edges) * len(closures), LEAST_EFFORT)
        if self._spelled_out or self.refiner.effort() < (10 * cost if self._promise else cost):
            return
        self._spelled_out = True
        if self._promise:  # many free edges
            self._encoding.require_axioms()
        elif problem.like and isinstance(world, Moral) and self.is_moral:
            for literal in inclusion(world, problem.like):
                self._encoding.require(literal)

    def solve(self, assumed: Sequence[int], effort: int | None = None) -> Graph | None:
        valuation = self.refiner.solve(assumed, self._objections, effort)
        if valuation is None:
            self._clash = None
            return None
        self.latest = self.graph(valuation)
        return self.latest

    @cached_property
    def _local(self) -> "LocalSearch":
        from sepsolve.search.local.search import LocalSearch

        log.info("the solver is slow here, so local search joins in")
        return LocalSearch(self.requirements, self.edges)

    def _search_locally(self, assumed: Sequence[int], effort: int, resumed: bool) -> Graph | None:
        if self.requirements.demands:  # it cannot aim at statements that are not spelled out
            return None
        from sepsolve.search.local.goals import implied_goals

        local = self._local
        wanted = [*self.watched, *assumed]
        local.aim(list(implied_goals(wanted, self.world, self.edge_of, self.refiner.proposal)))
        if not resumed:
            local.start_from(self.latest.edges if self.latest else ())
        met = local.run(effort)
        # The goals need not cover all that is demanded, so the solver has the last word.
        if met and (graph := self.solve([*assumed, *self._exactly(local.edges())])):
            return graph
        self.prefer(local.edges())
        if met:
            local.start_from(())
        return None

    def graph(self, valuation: Valuation) -> Graph:
        chosen = valuation.assignment
        return self.problem.frame.variant(edge for edge, v in self.edges.items() if chosen[v - 1] > 0)

    def _objections(self, valuation: Valuation) -> list[int]:
        graph, requirements = self.graph(valuation), self.requirements
        false = [literal for literal in self.watched if not valuation.holds(literal)]
        false += self._broken_axioms(graph)
        # Outside its class, a proposal may break a statement in a way that no graph of the class could.
        stated = map(self.state, requirements.broken_statements(graph, EACH))
        false += stated if graph.under("d") is graph else filterfalse(valuation.holds, stated)
        return false or list(map(self.state, requirements.broken_demands(graph)))

    def _broken_axioms(self, graph: Graph) -> Iterator[int]:
        for axiom in self.problem.graph_class.axioms:
            for a, b in axiom.breaches(graph):
                self.learn(literal := axiom.holds(self.world, a, b))
                yield literal

    def exact_facts(self, source: Graph) -> list[Formula]:
        """Statements that leave, on the candidate edges, only equivalents of the problem's source graph.

        Asking for a graph that differs from the source draws objections until there is none to propose.
        """
        circuit, self._spelled_out = self.circuit, True  # whatever rules a graph out must be a statement
        statement = AnyStatement(circuit, source.observed)
        known = World(circuit, source, dict.fromkeys(source.under("d").edges, TRUE), self.problem.separation)
        here, there = statement.connected(self.world), statement.connected(known)
        for differing in ((here, -there), (-here, there)):
            for literal in differing:
                self.refiner.definitions.define(literal)
            self.find(*differing)
        return list(dict.fromkeys(formula for facts in self.facts.values() for formula, _ in facts))

    def edge_clauses(self) -> Iterator[list[tuple[Edge, bool]]]:
        """What has been learned about edges alone, the shortest clauses first."""
        edge_of, clauses = self.edge_of, sorted([*self.facts, *self.circuit.clauses], key=len)
        false = {-clause[0] for clause in clauses if len(clause) == 1}
        for clause in clauses:
            left = [literal for literal in clause if literal not in false]
            if all(abs(literal) in edge_of for literal in left):
                yield [(edge_of[abs(literal)], literal > 0) for literal in left]

    def core(self) -> list[Line]:
        """After a failure: lines that clash, given the edges that were ruled out at the start."""
        if self._clash is not None:
            return self._clash
        selectors = range(self.circuit.size + 1, self.circuit.size + 1 + len(self.facts))
        solver = SatSolver(self.circuit.clauses)
        solver.add([-selector, *clause] for selector, clause in zip(selectors, self.facts, strict=True))
        solver.solve(selectors)
        core = solver.core()
        reasons = (
            facts for selector, facts in zip(selectors, self.facts.values(), strict=True) if selector in core
        )
        return list(dict.fromkeys(line for facts in reasons for _, line in facts))
