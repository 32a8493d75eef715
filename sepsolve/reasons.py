"""Why a set is empty, and which classes can express what. Each module is loaded when it is first needed."""

from itertools import islice
from typing import TYPE_CHECKING

from sepsolve.clock import time_limit
from sepsolve.errors import InputError
from sepsolve.graphs.classes import class_named
from sepsolve.graphs.graph import Graph
from sepsolve.logic.formulas import Formula
from sepsolve.questions import separations_of
from sepsolve.search.answers import Conflict

if TYPE_CHECKING:
    from sepsolve.models import Models
    from sepsolve.proofs.certificate import Certificate
    from sepsolve.search.census import Census
    from sepsolve.search.repairs import Repair


def repairs(models: "Models", limit: int | None = 10, *, timeout: float | None = None) -> list["Repair"]:
    """Up to `limit` of the smallest sets of lines whose removal leaves a graph.

    A set that has a graph needs one empty repair. One whose source graph alone defeats the class has none.
    """
    from sepsolve.search.repairs import smallest_repairs

    _check_set(models)
    with models.route(timeout) as route:
        return list(islice(smallest_repairs(route.problem), limit))


def certify(
    models: "Models", claim: str | Formula | None = None, *, timeout: float | None = None
) -> "Certificate | None":
    """A certificate that the set is empty, or that the claim holds always or never. None if neither is so."""
    from sepsolve.proofs.certifying import certificate_of, certificate_of_claim

    _check_set(models)
    formula = None if claim is None else models.claim(claim)
    with models.route(timeout) as route:
        problem = route.problem
        if route.member is None:
            return certificate_of(problem, Conflict(problem.stating(route.conflict())))
        if formula is None:
            return None
        if soft := models.problem.soft:
            cause = "a certificate cannot show which graphs are best, so it takes no soft lines"
            raise InputError(cause, soft[0].source, soft[0].number)
        return certificate_of_claim(problem, formula, formula.holds(route.member, problem.separation))


def certify_equivalence(
    first: object, second: object, separation: str = "d", *, timeout: float | None = None
) -> "Certificate | None":
    """A certificate that the graphs are Markov equivalent, or None if they are not."""
    from sepsolve.proofs.certifying import certificate_of_equivalence

    with time_limit(timeout):
        return certificate_of_equivalence(separations_of(first), separations_of(second), separation)


def classify(
    graph: object, separation: str = "d", *, timeout: float | None = None
) -> dict[str, Graph | Conflict]:
    """For each class, a graph with the same separations, or the reason that none exists."""
    from sepsolve.search.classify import classification

    with time_limit(timeout):
        return classification(separations_of(graph), separation)


def census(
    size: int,
    graph_class: str = "dag",
    not_in: str | None = None,
    separation: str = "d",
    *,
    timeout: float | None = None,
) -> "Census":
    """Counts the graphs on `size` variables and their models, and lists those that class `not_in` lacks."""
    from sepsolve.search.census import take_census

    with time_limit(timeout):
        other = class_named(not_in) if not_in else None
        return take_census(size, class_named(graph_class), other, separation)


def _check_set(models: object) -> None:
    from sepsolve.models import Models

    if not isinstance(models, Models):
        raise InputError(f"give the set itself (a Models), not {type(models).__name__}")
