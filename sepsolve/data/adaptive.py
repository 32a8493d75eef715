"""One equivalence class from few tests, for data with too many variables to test everything."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sepsolve.clock import time_limit
from sepsolve.data.independence import Data, check_level, largest_given
from sepsolve.data.loading import as_data
from sepsolve.data.orientation import oriented
from sepsolve.data.skeleton import Skeleton
from sepsolve.data.stating import ALPHA
from sepsolve.errors import InputError, note
from sepsolve.graphs.classes import DAG, MAG
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern, spell_link
from sepsolve.logic.problem import Problem
from sepsolve.models import Condition, Models


@dataclass(frozen=True)
class Found:
    """A graph that obeys the knowledge, and the set of its equivalents that obey it too."""

    graph: Graph
    models: Models

    @cached_property
    def pattern(self) -> Pattern:
        """The marks that the set's graphs share: a pattern for DAGs, a PAG for MAGs."""
        place = {v: i for i, v in enumerate(self.graph.variables)}
        links = [shown.link for shown in self.models.summary(edges_only=True).picture()]
        links.sort(key=lambda link: sorted((place[link[0]], place[link[3]])))
        of_dags = self.models.problem.graph_class is DAG
        return Pattern("pdag" if of_dags else "pag", self.graph.variables, tuple(links))

    def links(self) -> list[str]:
        """The pattern for people, with `o` for a mark that varies."""
        return list(map(spell_link, self.pattern.links))

    def __str__(self) -> str:
        return str(self.pattern)


@dataclass(frozen=True)
class Discovery(Found):
    """`overruled` counts the adjacencies and marks that tests suggested and the graph could not have."""

    tests: int
    overruled: int


class Knowledge:
    """The class and the conditions of a search over the variables of some data."""

    def __init__(self, data: Data, graph_class: str | None, conditions: tuple[Condition, ...]) -> None:
        self.conditions = conditions
        self.problem: Problem = Models(graph_class, variables=data.variables).where(*conditions).problem
        if self.problem.graph_class not in (DAG, MAG):
            raise InputError(
                f"this search is for the classes dag and mag, not {self.problem.graph_class.name}"
            )
        if self.problem.frame.latent:
            raise InputError("this search takes no latent variables; class mag allows for hidden causes")
        if soft := self.problem.soft:
            raise InputError("this search takes no soft lines", soft[0].source, soft[0].number)
        data.frame.check_observed(self.problem.frame.variables)

    def equivalents(self, graph: Graph) -> Models:
        return Models(self.problem.graph_class.name, like=graph).where(*self.conditions)


def discover(
    data: Any,
    graph_class: str | None = None,
    *knowledge: Condition,
    alpha: float | None = None,
    max_given: int | None = None,
    timeout: float | None = None,
) -> Discovery:
    """Tests as PC does for class dag, and as FCI does for class mag, at the level `alpha` or else 0.05.

    Raises `Impossible` if no graph obeys the knowledge, which is given as to `Models.where`.
    """
    data = as_data(data)
    check_level("alpha", alpha := ALPHA if alpha is None else alpha)
    known = Knowledge(data, graph_class, knowledge)
    with time_limit(timeout):
        skeleton = Skeleton(data, alpha, largest_given(max_given, data), known.problem.graph_class is MAG)
        graph, overruled = oriented(known.problem, skeleton)
    if untested := sum(p is None for p in skeleton.p_values.values()):
        note(f"{untested:,} tests have too few cases, and remove no edge", data.source)
    return Discovery(graph, known.equivalents(graph), len(skeleton.p_values) - untested, overruled)
