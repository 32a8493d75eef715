"""A problem seen through a few of its variables. encodings/certificates.md has the arguments.

The other variables are never given, so a detour through them acts as one edge between the variables in view.
What no graph can do with every such detour allowed, no graph can do, however many variables it has.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, permutations

from sepsolve.encode.causes import Causes, CommonCause
from sepsolve.encode.circuit import FALSE, TRUE
from sepsolve.encode.theory import Instance, Theory
from sepsolve.graphs.axioms import no_arrow_on_a_cycle
from sepsolve.graphs.classes import ADMG, MAG, TRANSITIVE_DAG
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge, edge, spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import ANTERIORITY
from sepsolve.graphs.world import World
from sepsolve.logic.adjustment import Adjusts
from sepsolve.logic.atoms import (
    Adjacent,
    Ancestor,
    HasEdge,
    Independent,
    Inseparable,
    MaxEdges,
    MaxParents,
    Tiers,
)
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.logic.problem import Problem

DETOURS, COMMON_SOURCE, TRANSITIVITY, TRIPLE = "detours", "common source", "transitivity", "triple"
HIDDEN_CAUSE = "hidden cause"


def reduced(problem: Problem) -> Problem:
    """Every ADMG has the separations of a MAG, and in a MAG inseparable simply means adjacent."""
    formulas = (line.formula for line in problem.lines)
    atoms = (formula.part if isinstance(formula, Not) else formula for formula in formulas)
    if problem.graph_class is ADMG and all(isinstance(atom, Independent | Inseparable) for atom in atoms):
        return replace(problem, graph_class=MAG)
    return problem


def window_on(problem: Problem, variables: Sequence[str]) -> "Window":
    """A window that rules out no graph of the class. With every variable in it, it is the plain encoding."""
    return (Window if len(variables) == len(problem.frame.variables) else OpenWindow)(problem, variables)


class Window(Theory):
    """The graphs of the class that have edges among these variables only."""

    def __init__(self, problem: Problem, variables: Sequence[str]) -> None:
        super().__init__(variables)
        self.problem, self.kinds = problem, problem.graph_class.kinds
        self.edges = {e: self.input(spell_edge(e)) for e in problem.graph_class.edges_among(variables)}
        self.real = World(self, problem.frame, self.edges, problem.separation, problem.maximal)
        # Separation and anteriority are read in `through`, and the class's axioms in `judged`.
        self.through = self.judged = self.real
        for axiom in problem.graph_class.axioms:
            self.laws[axiom.rule] = partial(self._axiom, axiom.holds)
        self.laws |= {
            COMMON_SOURCE: self._common_source,
            TRANSITIVITY: self._transitivity,
            TRIPLE: self._triple,
        }

    def may(self, formula: Formula) -> int:
        """A literal that is true wherever the formula is."""
        if isinstance(formula, Inseparable):
            return self._inseparable(formula.a, formula.b)
        return formula.value(self.real)

    def admits(self, instance: Instance) -> bool:
        law, *some = instance or ("",)
        if law not in self.laws or not set(some).issubset(self.variables):
            return False
        if law == TRIPLE:
            observed = set(some).isdisjoint(self.problem.frame.latent)
            return observed and len(set(some[:3])) == 3 and set(some[:2]).isdisjoint(some[3:])
        return len(some) == len(set(some)) == 2

    def graph(self, holds: Callable[[int], bool]) -> Graph:
        return self.problem.frame.variant(e for e, there in self.edges.items() if holds(there))

    def at_stake(self, holds: Callable[[int], bool]) -> Iterator[Instance]:
        present = self._present(holds)
        for axiom in self.problem.graph_class.axioms:
            yield from ((axiom.rule, a, b) for a, b in axiom.pairs(self.variables, present))

    def _present(self, holds: Callable[[int], bool]) -> list[Edge]:
        return [e for e, there in self.through.edges.items() if e[0] != e[2] and holds(there)]

    def _axiom(self, holds: Callable[[World[int], str, str], int], a: str, b: str) -> int:
        return holds(self.judged, a, b)

    def _anterior(self, a: str, b: str) -> int:
        return TRUE if a == b else self.through.path(a, b, ANTERIORITY)

    def _inseparable(self, a: str, b: str) -> int:
        """Without arcs, latents or sigma: they are adjacent, or parents of an anterior line component."""
        problem = self.problem
        if problem.maximal:
            return self.real.adjacent(a, b)
        if ARC in self.kinds or problem.frame.latent:
            return self.through.inseparable(*sorted((a, b)))
        if problem.separation == "sigma":
            return self._without_arcs.inseparable(*sorted((a, b)))
        ways = [self.real.adjacent(a, b)]
        for w in self.variables:
            child = self.any(
                [self.all([self._parent(a, w), self._parent(b, w)]), self._outside_child(a, b, w)]
            )
            ways.append(self.all([child, self._anterior_to(w, [a, b])]))
        return self.any(ways)

    @cached_property
    def _without_arcs(self) -> World[int]:
        return self._world({e: there for e, there in self.through.edges.items() if e[1] != ARC})

    def _world(self, edges: dict[Edge, int]) -> World[int]:
        return World(self, self.problem.frame, edges, self.problem.separation)

    def _parent(self, a: str, w: str) -> int:
        """From outside the component of lines that holds w, a leads into it."""
        through = self.through
        if LINE not in self.kinds or a == w:
            return through.edge(a, ARROW, w)
        lined = {v: TRUE if v == w else through.path(v, w, [LINE]) for v in self.variables}
        entries = [self.all([through.edge(a, ARROW, v), there]) for v, there in lined.items()]
        return self.all([self.any(entries), -lined[a]])

    def _outside_child(self, a: str, b: str, w: str) -> int:
        return FALSE

    def _anterior_to(self, a: str, some: Sequence[str]) -> int:
        return self.any([self._anterior(a, b) for b in some])

    def _triple(self, a: str, b: str, middle: str, *given: str) -> int:
        """Where a and b are separated, a variable inseparable from both is given just if it is anterior."""
        others = [a, b, *(v for v in given if v != middle)]
        if middle not in given:
            conclusion = -self._anterior_to(middle, others)
        else:
            acyclic = not self.problem.graph_class.cyclic and LINE not in self.kinds
            conclusion = self._anterior_to(middle, [a, b] if acyclic else others)
        links = [self._inseparable(end, middle) for end in (a, b)]
        return self.implies(self.all([-self.through.connected([a], [b], given), *links]), conclusion)

    def _common_source(self, a: str, b: str) -> int:
        """Without arcs, a and b are connected given nothing just if some variable is anterior to both."""
        if any(kind == ARC for _, kind, _ in self.through.edges):
            return TRUE
        source = self.any([self.all([self._anterior(u, a), self._anterior(u, b)]) for u in self.variables])
        connected = self.through.connected([a], [b], ())
        return self.all([self.implies(source, connected), self.implies(connected, source)])

    def _transitivity(self, a: str, b: str) -> int:
        inherited = [self.implies(self._anterior(u, a), self._anterior(u, b)) for u in self.variables]
        return self.implies(self._anterior(a, b), self.all(inherited))


class OpenWindow(Window):
    """Every graph of the class, as far as it shows among these variables."""

    def __init__(self, problem: Problem, variables: Sequence[str]) -> None:
        super().__init__(problem, variables)
        spans = list(self.edges)
        if ARROW in self.kinds and ARC not in self.kinds:
            spans += (edge(a, ARC, b) for a, b in combinations(variables, 2))
        if ARROW in self.kinds and LINE in self.kinds:
            spans += ((v, ARC, v) for v in variables)
        self.through = self._world({e: self.input(f"detour {spell_edge(e)}") for e in spans})
        self.judged = _RealEdges(self.real, self.through)
        # An ancestor needs a detour of arrows alone, and that may lead back to where it began.
        loops = [(v, ARROW, v) for v in variables] * problem.graph_class.cyclic
        arrows = {e: self.through.edges[e] for e in self.edges if e[1] == ARROW}
        own = [*arrows, *loops] if LINE in self.kinds else loops
        self.arrows = self._world(arrows | {e: self.input(f"arrows {spell_edge(e)}") for e in own})
        for e, there in self.edges.items():
            self.add(-there, self.through.edges[e])
            if e in arrows and LINE in self.kinds:
                self.add(-there, self.arrows.edges[e])
                self.add(-self.arrows.edges[e], self.through.edges[e])
        self.laws[DETOURS] = lambda a, b: self.all(list(self._detours(a, b)))
        self._causes = Causes(self.through, variables)
        if ARC not in self.kinds and problem.separation == "d":
            self.laws[HIDDEN_CAUSE] = self._hidden_cause

    def at_stake(self, holds: Callable[[int], bool]) -> Iterator[Instance]:
        yield from super().at_stake(holds)
        for a, _, b in self._present(holds):
            yield from ((DETOURS, a, b), (DETOURS, b, a))
        if HIDDEN_CAUSE in self.laws and self._causes.bind_all():
            yield from ((HIDDEN_CAUSE, *pair) for pair in permutations(self.variables, 2))

    def _hidden_cause(self, a: str, b: str) -> int:
        """Without arcs, a detour with an arrowhead at each end passes a variable that leads to both."""
        return self.all(
            self.implies(self.through.edge(a, ARC, v), self._causes.possible(a, v)) for v in (a, b)
        )

    def _detours(self, a: str, b: str) -> Iterator[int]:
        """What the class demands of the detours from a to b."""
        through, graph_class = self.through, self.problem.graph_class
        if not graph_class.cyclic:
            yield no_arrow_on_a_cycle.holds(through, a, b)
        if graph_class is TRANSITIVE_DAG:
            yield self.implies(through.edge(a, ARROW, b), self.real.edge(a, ARROW, b))
            for c in self.variables:
                if c not in (a, b):
                    shared = self.all([through.edge(a, ARC, b), through.edge(b, ARROW, c)])
                    yield self.implies(shared, through.edge(a, ARC, c))
        if LINE in self.kinds and ARC not in self.kinds:
            outside_parent = [
                through.edge(a, ARC, b),
                self.all([self.arrows.edge(a, ARROW, b), -self.real.edge(a, ARROW, b)]),
                self.all([through.edge(a, ARROW, b), through.path(b, a, [LINE])]),
            ]
            yield self.implies(self.any(outside_parent), through.edge(b, ARC, b))

    def may(self, formula: Formula, holds: bool = True) -> int:
        if isinstance(formula, Not):
            return self.may(formula.part, not holds)
        if isinstance(formula, And | Or):
            joined = self.all if isinstance(formula, And) == holds else self.any
            return joined([self.may(part, holds) for part in formula.parts])
        if holds and isinstance(formula, Tiers):  # its other variables count as isolated, which asks less
            return formula.value(self.through)
        in_view = set(formula.names()).issubset(self.variables)
        if in_view and (world := self._deciding(formula)):
            return formula.value(world) if holds else -formula.value(world)
        bound = TRUE
        if in_view and isinstance(formula, Inseparable):
            formula = Inseparable(*sorted(formula.names()))
            pair = formula.a, formula.b
            bound = self._inseparable(*pair) if holds else -self.judged.inseparable(*pair)
        elif holds and isinstance(formula, MaxEdges | MaxParents):
            bound = formula.value(self.real)
        # The window cannot tell whether this atom holds, but it does not both hold and fail.
        truth = self.inputs.get(name := f"holds {formula}") or self.input(name)
        if isinstance(formula, Independent):
            self._causes.note(formula, truth)
        return self.all([bound, truth if holds else -truth])

    def _deciding(self, atom: Formula) -> World[int] | None:
        """The world in which the atom is true just if it is in the whole graph."""
        if isinstance(atom, HasEdge | Adjacent) or (isinstance(atom, Inseparable) and self.problem.maximal):
            return self.real
        if isinstance(atom, Independent | Tiers | CommonCause) or (
            isinstance(atom, Adjusts) and not atom.in_mag
        ):
            return self.through
        return self.arrows if isinstance(atom, Ancestor) else None

    def _outside_child(self, a: str, b: str, w: str) -> int:
        """A common child of a and b that is out of view might lead to w."""
        parented = self.through.edge(w, ARC, w) if LINE in self.kinds else TRUE
        return self.all([parented, *(self.through.edge(v, ARROW, w) for v in (a, b) if v != w)])


class _RealEdges(World[int]):
    """Edges and connecting walks are real, but a path may take detours."""

    def __init__(self, real: World[int], through: World[int]) -> None:
        super().__init__(real.algebra, real.frame, real.edges, real.separation)
        self.steps = through.steps
        if real.separation == "d":
            self.connecting_steps = real.steps
