"""Whether a graph can yield a covariance matrix exactly."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import Any

from flint import fmpq

from sepsolve.clock import check_time
from sepsolve.errors import InputError, LimitReached, note
from sepsolve.graphs.edges import ARROW, BACK, Edge, spell, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.implied import one_for_each_pair
from sepsolve.language.values import Parameter
from sepsolve.logic.atoms import independent
from sepsolve.sem.covariance import Covariance, as_covariance
from sepsolve.sem.diagrams import arrows, as_diagram, components, correlated, partners
from sepsolve.sem.equations import Equations
from sepsolve.sem.exact import fraction, matrix, rational
from sepsolve.sem.model import LinearModel
from sepsolve.sem.verdict import Verdict, attempt, bounded
from sepsolve.solvers.arithmetic import solve

SHOWN = 10**12  # the largest denominator in a stand-in for an irrational parameter


@dataclass(frozen=True)
class Realisation(Verdict):
    """For "yes", `model` yields the matrix. If it is not `exact`, it rounds a solution that is irrational."""

    model: LinearModel | None = None
    exact: bool | None = None

    def __str__(self) -> str:
        return super().__str__() + (f"\n{self.model}" if self.model else "")


def realise(graph: object, covariance: Any, timeout: float | None = None) -> Realisation:
    """Parameters with which the graph yields exactly this matrix, or a proof that there are none.

    `covariance` is a `Covariance`, a pandas frame, a `Path`, or rows in the order of the observed variables.
    Parameters may be zero. The answer is "unknown" after `timeout` seconds, or a minute if no limit is set.
    """
    try:
        with bounded(timeout):
            diagram = as_diagram(graph)
            return decide(diagram, _observed_part(diagram, covariance))
    except LimitReached as limit:
        return Realisation("unknown", "limit", str(limit))


def _observed_part(graph: Graph, given: Any) -> Covariance:
    given = as_covariance(given, graph.observed)
    if missing := [v for v in graph.observed if v not in given.entries]:
        raise InputError(f"the matrix lacks {spell_all(missing)}; it has {spell_all(given.variables)}")
    if extra := [v for v in given.variables if v not in graph.observed]:
        note(f"the graph does not observe {spell_all(extra)}; that part of the matrix is left out")
    part: Covariance = given.over(graph.observed)
    return part


def decide(graph: Graph, sigma: Covariance) -> Realisation:
    """Linear algebra first, then the separations, then z3. Raises `LimitReached`."""
    forced = _Forced(graph, sigma)
    if len(forced.residuals) == len(graph.variables):
        try:
            model = LinearModel(graph, forced.values())
        except InputError:
            return Realisation("no", "algebra", "the only coefficients that fit make I - B singular")
        return _found(model, sigma, "algebra", exact=True)
    for x, y, given in one_for_each_pair(graph, "d"):
        if sigma.partial_covariance(x, y, given):
            found = f"the matrix has the partial correlation {sigma.partial_correlation(x, y, given):.4g}"
            return Realisation(
                "no", "separation", f"the graph implies {independent(x, y, given)}, but {found}"
            )
    if forced.stuck is not None:
        reason = (
            f"no coefficients into {spell(forced.stuck)} leave its error uncorrelated as the graph requires"
        )
        return Realisation("no", "algebra", reason)
    equations = Equations(graph, sigma, forced.coefficients)
    system = equations.system()
    for seed in count():
        with attempt(seed):
            solution = solve(system, seed=seed)
            break
    if solution is None:
        return Realisation("no", "z3", "z3 proves that no parameters yield the matrix")
    values = equations.values(solution)
    if not solution.exact:
        values = {p: _rounded(value) for p, value in values.items()}
    return _found(LinearModel(graph, values), sigma, "z3", solution.exact)


def _rounded(value: fmpq) -> fmpq:
    exact = fraction(value)
    return rational(exact.limit_denominator(SHOWN * int(1 + 1 / abs(exact)))) if exact else value


def _found(model: LinearModel, sigma: Covariance, by: str, exact: bool) -> Realisation:
    if exact:
        assert model.covariance() == sigma
        return Realisation("yes", by, "these parameters yield the matrix exactly", model, exact)
    return Realisation("yes", by, "z3 found irrational parameters, which are rounded here", model, exact)


class _Forced:
    """Coefficients that linear equations fix, where all variables are observed.

    Once a variable's coefficients are known, so is its error, and that is an instrument for each equation
    whose own error must be uncorrelated with it. `stuck` is a variable whose equations have no solution.
    """

    def __init__(self, graph: Graph, sigma: Covariance) -> None:
        self.graph, self.sigma = graph, sigma
        self.coefficients: dict[Edge, fmpq] = {}
        self.residuals: dict[str, dict[str, fmpq]] = {}  # the covariance of an error with each variable
        self.stuck: str | None = None
        if graph.observed == graph.variables:
            waiting, failures = deque(v for some in components(graph, [ARROW]) for v in some), 0
            while failures < len(waiting) and self.stuck is None:
                if self._settle(v := waiting.popleft()):
                    failures = 0
                else:
                    waiting.append(v)
                    failures += 1

    def _settle(self, v: str) -> bool:
        check_time()
        parents, free = self.graph.neighbours(v, BACK), set(partners(self.graph, v))
        rows = ([row[w] for w in (*parents, v)] for u, row in self.residuals.items() if u not in free)
        reduced, rank = matrix(rows, len(parents) + 1).rref()
        if rank and not any(reduced[rank - 1, i] for i in range(len(parents))):
            self.stuck = v
        if rank != len(parents) or self.stuck is not None:
            return False
        slopes = {p: reduced[i, rank] for i, p in enumerate(parents)}
        self.coefficients |= {(p, ARROW, v): slope for p, slope in slopes.items()}
        entries = self.sigma.entries
        self.residuals[v] = {
            w: c - sum(entries[p][w] * slopes[p] for p in parents) for w, c in entries[v].items()
        }
        return True

    def values(self) -> dict[Parameter, fmpq]:
        def omega(a: str, b: str) -> fmpq:
            row, parents = self.residuals[a], self.graph.neighbours(b, BACK)
            return row[b] - sum(row[p] * self.coefficients[p, ARROW, b] for p in parents)

        values: dict[Parameter, fmpq] = {v: omega(v, v) for v in self.graph.variables}
        values |= {e: omega(e[0], e[2]) for e in correlated(self.graph)}
        return values | {e: self.coefficients[e] for e in arrows(self.graph)}
