"""When a graph yields a covariance matrix, as polynomial conditions.

With A = I - B, the errors have the covariance A Sigma A'. It must be positive definite, and zero where the
graph has no edge for it; A is then invertible. Latent variables are substituted away, with error variance 1,
as their scale is free. Those on a cycle of latent variables cannot be, so their rows of Sigma are unknowns.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from sepsolve.clock import check_time
from sepsolve.errors import LimitReached
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge
from sepsolve.graphs.graph import Graph
from sepsolve.language.values import Parameter
from sepsolve.sem.covariance import Covariance
from sepsolve.sem.diagrams import arrows, components, correlated, partners, restricted
from sepsolve.sem.exact import rational
from sepsolve.solvers.arithmetic import Condition, Solution, System

MOST_UNKNOWNS = 400
MOST_TERMS = 1_000_000
Polynomial = Any
Combination = dict[str, Polynomial]
TOO_LARGE = "the equations are too large for z3"


class Equations:
    """`known` holds coefficients that are settled. With no `matrix`, the correlations are unknowns too.

    `prefix` starts the names of the other unknowns, so that two graphs can share just the correlations.
    """

    def __init__(
        self, graph: Graph, matrix: Covariance | None, known: Mapping[Edge, fmpq], prefix: str = "p"
    ) -> None:
        self.graph, self.matrix = graph, matrix
        loops = components(restricted(graph, graph.latent), [ARROW])
        self.gone = [v for v, *others in loops if not others]
        self.kept = [v for v in graph.variables if v not in self.gone]
        unseen = [v for v in self.kept if v not in graph.observed]
        free: list[tuple[str, ...]] = [e for e in arrows(graph) if e not in known]
        free += [e for e in correlated(graph) if e[0] in self.gone or e[2] in self.gone]
        free += dict.fromkeys(_pair(a, b) for a, b in product(unseen, self.kept))
        pairs = [] if matrix else list(combinations(sorted(graph.observed), 2))
        if len(free) + len(pairs) > MOST_UNKNOWNS:
            raise LimitReached(TOO_LARGE)
        self.own = [f"{prefix}{i}" for i in range(len(free))]
        self.correlations = {pair: f"r{i}" for i, pair in enumerate(pairs)}
        ring = fmpq_mpoly_ctx.get((*self.own, *self.correlations.values()))
        self.zero, self.one = ring.constant(0), ring.constant(1)
        self.unknown: dict[tuple[str, ...], Polynomial] = dict(zip([*free, *pairs], ring.gens(), strict=True))
        self.unknown |= {e: ring.constant(value) for e, value in known.items()}

    def system(self) -> System:
        """The conditions on the parameters, given that the matrix is positive definite."""
        conditions: list[Condition] = []
        for a, b in combinations(self.kept, 2):
            if b not in partners(self.graph, a):
                conditions.append((self._omega(a, b), "="))
        if self.graph.observed != self.graph.variables or self.graph.cyclic:
            for block in components(self.graph, [ARC, LINE]):
                conditions += _definite([[self._omega(a, b) for b in block] for a in block])
        return System(self.own, conditions)

    def image(self) -> System:
        """The correlation matrices of the models that have no zero on an edge."""
        observed = self.graph.observed
        conditions = [*_definite([[self._observed(a, b) for b in observed] for a in observed])]
        conditions += self.system().conditions
        conditions += [(self._parameter(e), "distinct") for e in self.graph.edges]
        return System([*self.correlations.values(), *self.own], conditions)

    def values(self, solution: Solution) -> dict[Parameter, fmpq]:
        point = [rational(solution.values[name]) for name in self.zero.context().names()]
        parameters: list[Parameter] = [*self.graph.edges, *self.graph.variables]
        return {p: self._parameter(p)(*point) for p in parameters}

    def _parameter(self, p: Parameter) -> Polynomial:
        if isinstance(p, str):
            return self._omega(p, p)
        return self.unknown[p] if p[1] == ARROW else self._omega(p[0], p[2])

    def _omega(self, a: str, b: str) -> Polynomial:
        check_time()
        if a in self.gone or b in self.gone:
            low, high = _pair(a, b)
            unjoined = self.one if a == b else self.zero
            return self.unknown.get((low, ARC, high), self.unknown.get((low, LINE, high), unjoined))
        (left, noise), (right, other) = self._errors[a], self._errors[b]
        total = self._bilinear(left, right, self._sigma) - self._bilinear(noise, other, self._omega)
        total -= self._bilinear(noise, {b: self.one}, self._omega)
        return total - self._bilinear({a: self.one}, other, self._omega)

    def _bilinear(self, left: Combination, right: Combination, entry: Any) -> Polynomial:
        terms = (_times(_times(left[a], entry(a, b)), right[b]) for a, b in product(left, right))
        return sum(terms, self.zero)

    @cached_property
    def _errors(self) -> dict[str, tuple[Combination, Combination]]:
        """Each kept variable's error: a combination of kept variables, less one of the others' errors."""
        meaning: dict[str, Combination] = {v: {v: self.one} for v in self.kept}

        def inputs(v: str) -> Combination:
            total: Combination = {}
            for parent in self.graph.neighbours(v, BACK):
                for w, weight in meaning[parent].items():
                    total[w] = total.get(w, self.zero) + _times(weight, self.unknown[parent, ARROW, v])
            return total

        for v in self.gone:
            meaning[v] = {v: self.one} | inputs(v)
        errors = {}
        for v in self.kept:
            total = inputs(v)
            noise = {w: total.pop(w) for w in self.gone if w in total}
            errors[v] = {w: -c for w, c in total.items()} | {v: 1 - total.get(v, self.zero)}, noise
        return errors

    def _sigma(self, a: str, b: str) -> Polynomial:
        """Before selection. The unknown of an observed and a selected variable is a slope."""
        if a not in self.graph.observed:
            a, b = b, a
        if a not in self.graph.observed or b in self.graph.latent:
            return self.unknown[_pair(a, b)]
        if b in self.graph.selected:
            return self._bilinear(self._slopes(a), {b: self.one}, self._sigma)
        return self._observed(a, b) + self._bilinear(self._slopes(a), self._slopes(b), self._sigma)

    def _slopes(self, v: str) -> Combination:
        return {s: self.unknown[_pair(v, s)] for s in self.graph.selected}

    def _observed(self, a: str, b: str) -> Polynomial:
        if self.matrix:
            return self.one * self.matrix.entries[a][b]
        return self.one if a == b else self.unknown[_pair(a, b)]


def _pair(a: str, b: str) -> tuple[str, str]:
    return min(a, b), max(a, b)


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    """One product cannot be interrupted, so it must be small."""
    check_time()
    if len(a) * len(b) > MOST_TERMS:
        raise LimitReached(TOO_LARGE)
    return a * b


def _definite(entries: Sequence[list[Polynomial]]) -> Iterator[Condition]:
    """Sylvester's criterion. The leading minors are the pivots of Bareiss's elimination."""
    previous = 1
    for k, row in enumerate(entries):
        yield row[k], ">"
        if row[k].is_zero():
            return
        for i, j in combinations_with_replacement(range(k + 1, len(entries)), 2):
            entries[i][j] = (_times(entries[i][j], row[k]) - _times(row[i], row[j])) / previous
        previous = row[k]
