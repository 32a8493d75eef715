"""What can be learned about a set in the time there is. What was not learned is None, never a guess."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Literal, TypeVar

from sepsolve.clock import time_left, time_limit
from sepsolve.errors import LimitReached
from sepsolve.graphs.graph import Graph
from sepsolve.models import Models
from sepsolve.search.answers import Conflict
from sepsolve.search.summary import Summary

if TYPE_CHECKING:
    from sepsolve.search.optimum.standing import Best

T = TypeVar("T")
LISTED_TO_CHOOSE = 10  # a set up to this many times the size of the gallery is listed, not sampled


@dataclass
class Findings:
    """About a set that is not empty."""

    graphs: list[Graph]
    choice: Literal["all", "random", "first"] = "first"  # how `graphs` were chosen
    at_least: int = 1
    count: int | None = None
    summary: Summary | None = None
    best: "Best | None" = None
    missing: list[str] = field(default_factory=list)  # what the time limit cut off


def within(share: float, job: Callable[[], T]) -> T | None:
    """The job's result, or None if it needs more than this share of the time left."""
    with suppress(LimitReached), time_limit(share * time_left()):
        return job()
    return None


def survey(models: Models, size: int, seed: int) -> Findings | Conflict:
    """With up to `size` graphs. Raises `LimitReached` only if it stays unknown whether there is any graph."""
    member = models.decide()
    if isinstance(member, Conflict):
        return member
    found = Findings([member])
    if models.problem.soft:
        best = within(1 / 3, models.best)
        found.best = best if best and best.optimal else None
    _list(found, models, size)
    found.summary = within(1 / 2, models.summary)
    if found.count is None:
        _count(found, models)
    if found.count and found.choice == "first" and size:
        total = found.count
        if drawn := within(1 / 2, lambda: _drawn(models, total, size, seed)):
            found.graphs, found.choice = drawn, "all" if len(drawn) == total else "random"
    found.summary = found.summary or within(1, lambda: models.summary(edges_only=True))
    lacking = {
        "the optimal cost": models.problem.soft and not found.best,
        "the count": found.count is None,
        "the summary": not found.summary,
        "the summary of adjacencies and ancestors": found.summary and not found.summary.adjacent,
        "a random sample": found.choice == "first" and size,
    }
    found.missing = [what for what, lacks in lacking.items() if lacks]
    return found


def _list(found: Findings, models: Models, size: int) -> None:
    first: list[Graph] = []

    def ends() -> bool:
        for graph in islice(models, size + 1):
            first.append(graph)  # one at a time, so that a time limit loses none
        return len(first) <= size

    if within(1 / 4, ends):
        found.count, found.choice = len(first), "all"
    found.graphs, found.at_least = first[:size] or found.graphs, max(1, len(first))


def _count(found: Findings, models: Models) -> None:
    try:
        with time_limit(time_left() * 2 / 3):
            found.count = models.count()
    except LimitReached as limit:
        if isinstance(counted := limit.established.get("at_least"), int):
            found.at_least = max(found.at_least, counted)


def _drawn(models: Models, count: int, size: int, seed: int) -> list[Graph]:
    """Different graphs, each as likely as any other."""
    if count <= LISTED_TO_CHOOSE * size:
        return Random(seed).sample(sorted(models, key=lambda graph: sorted(graph.edges)), min(size, count))
    return list(dict.fromkeys(models.sample(2 * size + 10, seed)))[:size]
