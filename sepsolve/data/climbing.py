"""The greedy BIC search over equivalence classes of DAGs or MAGs.

A step changes what joins one pair, in any of several members of a class. The best few classes are kept,
and the search ends when no step from any of them reaches a better one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from heapq import merge
from itertools import chain, combinations, islice
from math import inf
from random import Random
from typing import Any, NamedTuple

from sepsolve.clock import check_time, time_limit
from sepsolve.data.adaptive import Found, Knowledge
from sepsolve.data.fitting import Score, score
from sepsolve.data.independence import Continuous, largest_given
from sepsolve.data.likelihood import District, Likelihood, districts
from sepsolve.data.loading import as_data
from sepsolve.data.orientation import Wishes, oriented
from sepsolve.data.skeleton import Skeleton
from sepsolve.data.stating import ALPHA
from sepsolve.errors import InputError
from sepsolve.graphs.classes import DAG, MAG
from sepsolve.graphs.edges import ARC, ARROW, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.problem import Problem
from sepsolve.models import Condition
from sepsolve.search.requirements import Requirements
from sepsolve.search.shortcuts import route_for
from sepsolve.theorems.colliders import same_colliders
from sepsolve.theorems.marks import Marks

MEMBERS = 24  # of a larger class, this many are drawn
KEPT = 8
FEW_VARIABLES = 40


@dataclass(frozen=True)
class Ranked(Found):
    score: Score


class Step(NamedTuple):
    """The change in BIC, the edges that go and those that come."""

    change: float
    old: tuple[Edge, ...]
    new: tuple[Edge, ...]


@dataclass
class Entry:
    bic: float
    graph: Graph
    marks: Marks
    members: list[Graph] | None = None  # those whose steps are still to be tried, once they are known


def greedy(
    data: Any,
    graph_class: str | None = None,
    *knowledge: Condition,
    top: int = 5,
    timeout: float | None = None,
) -> list[Ranked]:
    """The `top` best classes that the search met, the best first. It proves nothing about the others."""
    data = as_data(data)
    if not isinstance(data, Continuous):
        raise InputError("the BIC search needs continuous data", data.source)
    if top < 1:
        raise InputError(f"cannot rank {top} classes")
    known = Knowledge(data, graph_class, knowledge)
    with time_limit(timeout):
        steps, careful = Steps(data), Likelihood(data, data.variables)
        graphs = _search(known.problem, steps, max(top, KEPT))
        ranked = [Ranked(graph, known.equivalents(graph), score(graph, careful)) for graph in graphs]
    return sorted(ranked, key=lambda found: round(found.score.bic, 6))[:top]


def _search(problem: Problem, steps: "Steps", kept: int) -> list[Graph]:
    """Climbs from the adaptive search's graph, and from the emptiest graph or, for MAGs, the best DAG."""
    data, hidden = steps.likelihood.data, problem.graph_class is MAG
    starts = [oriented(problem, Skeleton(data, ALPHA, largest_given(3, data), hidden=False))[0]]
    if hidden and route_for(among_dags := replace(problem, graph_class=DAG)).member:
        starts += _search(among_dags, steps, KEPT)[:1]
    else:
        starts.append(Wishes(problem, []).graph)
    best = Ranking(problem, steps, kept)
    for start in starts:
        own = Ranking(problem, steps, 1)
        own.offer(start)
        own.climb()
        best.offer(own.entries[0].graph)
    best.climb()
    return [entry.graph for entry in best.entries]


class Steps:
    """The steps from a graph, the best first. Some of them may still break a rule of the class."""

    def __init__(self, data: Continuous) -> None:
        self.likelihood = Likelihood(data, data.variables, rough=True)
        self.step, self.new_arrows = cache(self._step), cache(self._new_arrows)

    def bic(self, graph: Graph) -> float:
        return sum(map(self.likelihood.penalised, districts(graph.variables, graph.edges)))

    def of(self, graph: Graph, problem: Problem) -> Iterator[Step]:
        parts = districts(graph.variables, graph.edges)
        home = {v: part for part in parts for v in part.members}
        marks = Marks(graph.variables, graph.edges)
        above: dict[str, set[str]] = {}
        for v in sorted(graph.variables, key=graph.rank.__getitem__):
            above[v] = {v}.union(*(above[a] for a in marks.parents[v]))
        others = []
        for old in graph.edges:
            a, _, b = old
            # Beside a longer directed path, an arrow can only go.
            detour = any(a in above[c] for c in marks.parents[b] - {a})
            forms = [(new,) for new in problem.graph_class.edges_between(a, b) if new != old and not detour]
            others += [self.step(home[a], home[b], (old,), new) for new in [(), *forms]]
        if ARC in problem.graph_class.kinds:
            for a, b in combinations(graph.variables, 2):
                if a not in marks.near[b] and a not in above[b] and b not in above[a]:
                    others.append(self.step(home[a], home[b], (), (edge(a, ARC, b),)))
        for step in merge(sorted(others), *map(self.new_arrows, parts)):
            if step.old or step.new[0][2] not in above[step.new[0][0]]:
                yield step

    def _new_arrows(self, part: District) -> list[Step]:
        joined = {frozenset(e[::2]) for e in part.edges}
        arrows = [(a, ARROW, b) for b in part.members for a in self.likelihood.data.variables if a != b]
        return sorted(self._step(part, part, (), (e,)) for e in arrows if frozenset(e[::2]) not in joined)

    def _step(self, first: District, second: District, old: tuple[Edge, ...], new: tuple[Edge, ...]) -> Step:
        check_time()
        before = [first] if first == second else [first, second]
        edges = [*(e for part in before for e in part.edges if e not in old), *new]
        after = districts((v for part in before for v in part.members), edges)
        cost = self.likelihood.penalised
        return Step(round(sum(map(cost, after)) - sum(map(cost, before)), 7), old, new)


class Ranking:
    """The best classes so far, each with one member that obeys the knowledge."""

    def __init__(self, problem: Problem, steps: Steps, size: int) -> None:
        self.problem, self.steps, self.size = problem, steps, size
        self.requirements = Requirements(problem)
        self.entries: list[Entry] = []
        # Where steps are dear, the search moves on as soon as one member leads to a better class.
        cheap = problem.graph_class is DAG and len(problem.frame.variables) <= FEW_VARIABLES
        self.turn = MEMBERS + 1 if cheap else 1

    def climb(self) -> None:
        while entry := next((entry for entry in self.entries if entry.members != []), None):
            members = [entry.graph, *self._members(entry.graph)] if entry.members is None else entry.members
            entry.members = members[self.turn :]
            for member in members[: self.turn]:
                for change, old, new in self.steps.of(member, self.problem):
                    check_time()
                    if entry.bic + change >= self._bar():
                        break
                    self.offer(member.variant([*(e for e in member.edges if e not in old), *new]))

    def offer(self, graph: Graph) -> None:
        marks = Marks(graph.variables, graph.edges)
        if not any(same_colliders(marks, e.marks) for e in self.entries) and self.requirements.met_by(graph):
            self.entries.append(Entry(self.steps.bic(graph), graph, marks))
            self.entries.sort(key=lambda entry: round(entry.bic, 6))
            del self.entries[self.size :]

    def _bar(self) -> float:
        return self.entries[-1].bic - 1e-5 if len(self.entries) == self.size else inf

    def _members(self, graph: Graph) -> list[Graph]:
        route = route_for(replace(self.problem, like=graph))
        members = list(islice(chain.from_iterable(route.runs()), MEMBERS + 1))
        if len(members) > MEMBERS:
            members = route.sample(MEMBERS, Random(0))
        return list(graph.variants(sorted({tuple(sorted(edges)) for edges in members})))
