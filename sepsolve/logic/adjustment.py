"""Covariate adjustment, by the generalised criterion of Perković, Textor, Kalisch and Maathuis (2018)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from sepsolve.errors import InputError
from sepsolve.graphs.classes import ADMG, DAG, MAG, TRANSITIVE_DAG, GraphClass
from sepsolve.graphs.edges import ARC, ARROW, BACK, spell, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import along
from sepsolve.graphs.world import World
from sepsolve.logic.atoms import independent
from sepsolve.logic.formulas import Formula

V = TypeVar("V")


@dataclass(slots=True, unsafe_hash=True)
class Adjusts(Formula):
    """Adjusting for `given` yields the total effect of x on y."""

    x: str
    y: str
    given: tuple[str, ...]
    in_mag: bool = False  # there, an arrow may hide a common cause

    def within(self, graph_class: GraphClass) -> Formula:
        if graph_class not in (DAG, TRANSITIVE_DAG, ADMG, MAG):
            raise InputError(f"adjustment is defined for dag, admg and mag, not for {graph_class.name}")
        return replace(self, in_mag=graph_class == MAG)

    def holds(self, graph: Graph, separation: str = "d") -> bool:
        if isinstance(graph, Graph) and not (verdict := ADMG.check(graph)):
            raise InputError(f"adjustment is defined for dag, admg and mag, and this graph is {verdict}")
        return Formula.holds(self, graph, separation)

    def value(self, world: World[V]) -> V:
        algebra, x, y = world.algebra, self.x, self.y
        to_y = {v: algebra.true if v == y else world.path(v, y) for v in world.frame.variables}
        first = {w: algebra.all([there, to_y[w]]) for step, w, there in world.steps[x] if step == ARROW}
        below = algebra.reach(along(ARROW), world.steps, first, {})
        forbidden = [algebra.any([first.get(z, algebra.false), below(z)]) for z in self.given]
        rest = {(x, ARROW, w): algebra.all([world.edge(x, ARROW, w), algebra.negate(to_y[w])]) for w in first}
        back_door = world.with_edges(world.edges | rest).connected([x], [y], self.given)
        visible = [
            algebra.implies(causal, _visible(world, x, w)) for w, causal in first.items() if self.in_mag
        ]
        return algebra.all([algebra.negate(algebra.any([*forbidden, back_door])), *visible])

    def names(self) -> Iterable[str]:
        return self.x, self.y, *self.given

    observed_names = names

    def __str__(self) -> str:
        effect = f"adjust {spell(self.x)} ~> {spell(self.y)}"
        return f"{effect} | {spell_all(self.given)}" if self.given else effect


def _visible(world: World[V], x: str, child: str) -> V:
    """A variable not adjacent to `child` has an arrowhead into x, or into a chain of arcs from x
    whose members are all parents of `child`."""
    algebra = world.algebra
    among_parents = {
        (a, kind, b): algebra.all([there, world.edge(a, ARROW, child), world.edge(b, ARROW, child)])
        for (a, kind, b), there in world.edges.items()
        if kind == ARC
    }
    chained = world.with_edges(among_parents).reach(along(ARC), [x], {})
    return algebra.any(
        [
            algebra.all(
                [algebra.true if v == x else chained(v), there, algebra.negate(world.adjacent(w, child))]
            )
            for v in world.frame.variables
            if world.edge(v, ARROW, child) != algebra.false
            for step, w, there in world.steps[v]
            if step in (BACK, ARC) and w != child
        ]
    )


def adjusts(x: str, y: str, given: Iterable[str] | str = ()) -> Adjusts:
    """`given` is a valid adjustment set for the total effect of x on y."""
    checked = independent(str(x), str(y), given)
    return Adjusts(checked.xs[0], checked.ys[0], checked.given)
