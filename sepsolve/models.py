"""The set of graphs that a problem denotes."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import inf
from random import Random
from typing import TYPE_CHECKING

from sepsolve.clock import limited, time_limit
from sepsolve.display import Displayed
from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import looks_like_a_path
from sepsolve.formats.objects import as_graph, as_model
from sepsolve.formats.reading import parse_problem, read_passage
from sepsolve.graphs.classes import class_named
from sepsolve.graphs.edges import Names, names, new_names
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_formula
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Passage
from sepsolve.logic.problem import Problem
from sepsolve.search.answers import Answer, Conflict, Impossible
from sepsolve.search.optimum.cells import CellRoute
from sepsolve.search.posing import pose
from sepsolve.search.requirements import Requirements
from sepsolve.search.route import PlainRoute, Route, Run
from sepsolve.search.shortcuts import route_for
from sepsolve.search.sparsest import sparsest
from sepsolve.search.summary import Summary

if TYPE_CHECKING:
    from sepsolve.search.optimum.optimiser import Optimiser
    from sepsolve.search.optimum.standing import Best

Condition = str | Formula | Passage | os.PathLike[str]
log = logging.getLogger("sepsolve")


class Models(Displayed):
    """Every graph of a class that meets some conditions. Nothing is solved until a question is asked.

    `like` is a graph whose separations they must have, or a pattern that they must fit. `timeout` bounds each
    question, in seconds, unless the question has its own; past it, `LimitReached` is raised.
    `plain` turns off every shortcut and leaves the full SAT encoding.
    """

    def __init__(
        self,
        graph_class: str | None = None,
        like: object = None,
        *,
        variables: Names | None = None,
        latent: Names = (),
        separation: str | None = None,
        timeout: float | None = None,
        plain: bool = False,
    ) -> None:
        self._class_name = graph_class and class_named(graph_class).name
        self._like = None if like is None else as_model(like)
        self._separation, self._timeout, self._plain = separation, timeout, plain
        if isinstance(variables, int):
            raise InputError(
                f"variables are given by name; for {variables} of them, write range({variables})"
            )
        declared = None if variables is None else new_names(variables)
        self._passages: tuple[Passage, ...] = (Passage(variables=declared, latent=new_names(latent)),)
        self._sparsest = False
        self._slack: float = 0
        self._problem: Problem | None = None
        self._optimum: Graph | None = None  # once proved, so that later questions need not prove it again
        self._ways: dict[int, list[Graph]] = {}  # likewise, the ways to break soft lines up to each cost

    def where(self, *conditions: Condition) -> "Models":
        """A new set, narrowed by text in the problem language, by formulas, or by the files at `Path`s."""
        narrowed = copy(self)
        narrowed._problem = narrowed._optimum = None
        narrowed._ways = {}
        for condition in conditions:
            narrowed._passages += (narrowed._passage(condition),)
        return narrowed

    def sparsest(self) -> "Models":
        """A new set: those graphs with the fewest edges, once every condition has been applied."""
        fewest = copy(self)
        fewest._sparsest = True
        return fewest

    def within(self, cost: float) -> "Models":
        """A new set: the graphs that cost at most this much more than the best, once every condition has been
        applied. Without it, a set with soft lines holds the best graphs only.
        """
        if not 0 <= cost < inf:
            raise InputError(f"a cost is a number from 0 up, not {cost!r}")
        near = copy(self)
        near._slack = cost
        return near

    @property
    def slack(self) -> float:
        """The cost that `within` allows above the best."""
        return self._slack

    @property
    def only_sparsest(self) -> bool:
        return self._sparsest

    @property
    def variables(self) -> tuple[str, ...]:
        """Every variable named so far."""
        passages = (chain(p.variables or (), p.mentioned, p.latent) for p in self._passages)
        source = self._like.observed if isinstance(self._like, Graph) else self._like and self._like.variables
        return names(chain(source or (), *passages))

    @property
    def problem(self) -> Problem:
        if self._problem is None:
            self._problem = pose(self._class_name, self._separation, self._passages, self._like)
        return self._problem

    def find(self, *, timeout: float | None = None) -> Graph | None:
        """One graph, or None if none exists."""
        with self.route(timeout) as route:
            return route.member

    def decide(self, *, minimal: bool = False, timeout: float | None = None) -> Graph | Conflict:
        """One graph, or the reason why none exists.

        A conflict that is very slow to shrink comes with a `Note`, unless `minimal` asks to wait for it.
        """
        with self.route(timeout) as route:
            if route.member or not minimal:
                return route.member or _conflict(route)
            from sepsolve.search.paring import insisting

            with insisting():
                return _conflict(route)

    def best(self, *, edge_costs: bool = False, timeout: float | None = None) -> "Best":
        """A graph that obeys the hard lines and breaks the least weight of soft ones.

        With `edge_costs`, also the extra cost of doing without each of its edges. Raises `Impossible` if the
        hard lines clash. Once there is a graph, `LimitReached` has the best so far as `established["best"]`.
        """
        with time_limit(self._seconds(timeout)):
            optimiser = self._optimiser(_inhabited(self._hard_route()))
            standing, extra = optimiser.standing, {}
            try:
                optimiser.settle()
                self._optimum = standing.graph
                if self._sparsest:
                    standing.take(self._fewest(optimiser.route(0, self._ways)).member or standing.graph)
                for edge in standing.graph.edges if edge_costs else ():
                    extra[edge] = optimiser.without(edge)
            except LimitReached as limit:
                raise LimitReached(str(limit), best=standing.best(extra if edge_costs else None)) from None
            return standing.best(extra if edge_costs else None)

    def count(self, *, timeout: float | None = None) -> int:
        with self.route(timeout) as route:
            return route.count()

    def sample(self, n: int, seed: int | None = None, *, timeout: float | None = None) -> list[Graph]:
        """`n` independent, uniform draws. Raises `Impossible` if the set is empty."""
        if n < 0:
            raise InputError(f"cannot draw {n} graphs")
        with self.route(timeout) as route:
            return list(self.problem.frame.variants(_inhabited(route).sample(n, Random(seed))))

    def summary(self, *, edges_only: bool = False, timeout: float | None = None) -> Summary:
        """What holds always, sometimes and never. Raises `Impossible` if the set is empty."""
        with self.route(timeout) as route:
            return _inhabited(route).summary(edges_only)

    def ask(self, claim: str | Formula, *, share: bool = False, timeout: float | None = None) -> Answer:
        """Whether the claim holds always, sometimes or never; with `share`, in what fraction of them."""
        formula = self.claim(claim)
        with self.route(timeout) as route:
            example, counterexample = route.find(formula), route.find(~formula)
            fraction = None
            if share and example and counterexample:
                holding = self._narrowed(route, route.problem.narrowed(formula))
                fraction = Fraction(holding.count(), route.count())
            elif share and route.member:
                fraction = Fraction(example is not None)
            return Answer(example, counterexample, fraction)

    def claim(self, claim: str | Formula) -> Formula:
        """The claim as a formula about this set's variables."""
        try:
            return self.problem.claim(parse_formula(claim) if isinstance(claim, str) else claim)
        except InputError as error:
            raise error.at("the claim") from None

    def classes(self, *, timeout: float | None = None) -> Iterator[Graph]:
        """One graph for each Markov equivalence class in the set."""
        from sepsolve.search.representatives import representatives

        def graphs() -> Iterator[Graph]:
            route = self._route()
            yield from route.representatives() if isinstance(route, CellRoute) else representatives(route)

        return limited(graphs(), self._seconds(timeout))

    def __iter__(self) -> Iterator[Graph]:
        def runs() -> Iterator[Run]:
            yield from self._route().runs()

        return self.problem.frame.variants(chain.from_iterable(limited(runs(), self._timeout)))

    def __contains__(self, graph: object) -> bool:
        with self.route() as route:
            return Requirements(route.problem).met_by(as_graph(graph))

    def __bool__(self) -> bool:
        return self.find() is not None

    def __repr__(self) -> str:
        return f"<Models: {self.problem.setting}, {len(self.problem.frame.variables)} variables>"

    @contextmanager
    def route(self, timeout: float | None = None) -> Iterator[Route]:
        """A fresh route under the time limit. Questions share no solver, so a cut harms no other one."""
        with time_limit(self._seconds(timeout)):
            yield self._route()

    def _seconds(self, timeout: float | None) -> float | None:
        return self._timeout if timeout is None else timeout

    def _route(self) -> Route:
        route = self._hard_route()
        if self.problem.soft and route.member:
            optimiser = self._optimiser(route)
            route, self._optimum = optimiser.route(self._slack, self._ways), optimiser.standing.graph
        return self._fewest(route) if self._sparsest else route

    def _hard_route(self) -> Route:
        return self._route_for(replace(self.problem, soft=()))

    def _optimiser(self, hard: Route) -> "Optimiser":
        from sepsolve.search.optimum.costs import Costs
        from sepsolve.search.optimum.optimiser import Optimiser

        optimiser = Optimiser(hard, Costs(self.problem), self._route_for, self._plain)
        if self._optimum:
            optimiser.standing.take(self._optimum)
            optimiser.standing.prove(optimiser.standing.cost)
        return optimiser

    def _fewest(self, route: Route) -> Route:
        return self._narrowed(route, sparsest(route))

    def _narrowed(self, route: Route, problem: Problem) -> Route:
        """A route for the route's own problem with some lines added."""
        return route.narrowed(problem) if isinstance(route, CellRoute) else self._route_for(problem)

    def _route_for(self, problem: Problem) -> Route:
        route = PlainRoute(problem) if self._plain else route_for(problem)
        log.info("route: %s", route.name)
        return route

    def _passage(self, condition: Condition) -> Passage:
        if isinstance(condition, Passage):
            return condition
        if isinstance(condition, Formula):
            passage = Passage()
            passage.add(condition)
            return passage
        if isinstance(condition, str):
            if looks_like_a_path(condition):
                raise InputError(
                    f"a string is read as lines of a problem; for the file, use Path({condition!r})"
                )
            return parse_problem(condition, variables=self.variables)
        if isinstance(condition, os.PathLike):
            return read_passage(condition, variables=self.variables)
        raise TypeError(f"a condition is text, a formula or a Path, not {type(condition).__name__}")


def _conflict(route: Route) -> Conflict:
    return Conflict(route.problem.stating(route.conflict()))


def _inhabited(route: Route) -> Route:
    if route.member is None:
        raise Impossible(_conflict(route))
    return route
