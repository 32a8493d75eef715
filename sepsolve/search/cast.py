"""One solver for any subset of some lines, where few variables act and the rest are bystanders."""

from collections.abc import Iterator
from itertools import product

from sepsolve.encode.circuit import TRUE
from sepsolve.encode.plain import Encoding
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.search.bystanders import actors, sufficient_edges
from sepsolve.search.refiner import PER_CONFLICT, PROPAGATIONS_PER_UNIT, OutOfEffort
from sepsolve.solvers.metered import MeteredSolver


class Cast:
    """A detour through a bystander counts as an edge, so a walk that is demanded runs among the actors."""

    def __init__(self, problem: Problem) -> None:
        self.actors = dict.fromkeys(actors(problem))
        encoding = Encoding(problem, sufficient_edges(problem))
        self.circuit, self.definitions = encoding.circuit, encoding.definitions
        self._narrow = self._wide = world = encoding.world
        if len(self.actors) < len(problem.frame.variables):
            ways = {e: [there] for e, there in world.edges.items() if {e[0], e[2]} <= self.actors.keys()}
            for detour, there in self._detours(world):
                ways.setdefault(detour, []).append(there)
            self._narrow = world.with_edges({e: self.circuit.any(some) for e, some in ways.items()})
            self._wide = world.with_edges(world.edges | self._narrow.edges)
        self._connections: dict[tuple[str, ...], dict[tuple[str, str], int]] = {}
        self.literals = {line: self._literal(line.formula) for line in problem.lines}
        for literal in self.literals.values():
            self.definitions.define(literal)
        encoding.require_axioms()
        self.solver = MeteredSolver(self.circuit.clauses)

    def clash(self, lines: list[Line], effort: int) -> list[Line] | None:
        """Some of the lines that clash, or None if a graph satisfies them. May raise `OutOfEffort`."""
        wanted = [self.literals[line] for line in lines]
        before = self.solver.spent()[1]
        fits = self.solver.attempt(wanted, effort // PER_CONFLICT, effort * PROPAGATIONS_PER_UNIT)
        if fits is None:
            raise OutOfEffort((self.solver.spent()[1] - before) // PROPAGATIONS_PER_UNIT)
        core = set() if fits else self.solver.core()
        return None if fits else [line for line in lines if self.literals[line] in core]

    def _detours(self, world: World[int]) -> Iterator[tuple[Edge, int]]:
        for steps in (steps for u, steps in world.steps.items() if u not in self.actors):
            for (first, a, one), (second, b, other) in product(steps, repeat=2):
                if second == ARROW:
                    detour = (a, ARROW, b) if first == BACK else (min(a, b), ARC, max(a, b))
                    yield detour, self.circuit.all([one, other])

    def _literal(self, formula: Formula) -> int:
        atom = formula.part if isinstance(formula, Not) else formula
        if not isinstance(atom, Independent):
            return formula.value(self._narrow)
        connections = self._connected(atom.given)
        if atom is not formula:
            literal = formula.value(self._narrow)
            self.circuit.add(-literal, *(connections[pair] for pair in product(atom.xs, atom.ys)))
            return literal
        # Walks from an actor serve the lines of all bystanders.
        xs, ys = (atom.xs, atom.ys) if atom.xs[0] in self.actors else (atom.ys, atom.xs)
        return -self._wide.connected(xs, ys, atom.given)

    def _connected(self, given: tuple[str, ...]) -> dict[tuple[str, str], int]:
        """Which actors are connected, with the ways in which walks join up: they are slow to find out."""
        if given not in self._connections:
            world, rest = self._wide, [v for v in self.actors if v not in given]
            joined = {
                (x, y): TRUE if x == y else world.connected([x], [y], given) for x in rest for y in rest
            }
            self._connections[given] = joined
            for (x, a), literal in joined.items():
                self.definitions.define(-literal)
                self.circuit.add(-literal, joined[a, x])
                for step, b, there in self._narrow.steps[a]:
                    if step in (ARROW, LINE) and b not in given:
                        self.circuit.add(-literal, -there, joined[x, b])
                    elif step == LINE:
                        for y in rest:
                            self.circuit.add(-literal, -joined[y, a], -there, joined[x, y])
            for z in given:
                into = {x: self._into(z, x, joined) for x in rest}
                for (x, y), literal in joined.items():
                    self.circuit.add(-into[x], -into[y], literal)
        return self._connections[given]

    def _into(self, z: str, x: str, joined: dict[tuple[str, str], int]) -> int:
        """A walk from x ends in an arrowhead at z."""
        circuit, world = self.circuit, self._narrow
        parents = ((a, there) for step, a, there in world.steps[z] if step == BACK and (x, a) in joined)
        return circuit.any(
            [world.edge(x, ARC, z), *(circuit.all([joined[x, a], there]) for a, there in parents)]
        )
