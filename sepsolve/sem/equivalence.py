"""Covariance equivalence, as footnote 4 of Spirtes et al. defines it.

Each matrix that one graph yields with no zero on an edge, the other yields too, perhaps with some zeros.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from flint import fmpq

from sepsolve.clock import check_time
from sepsolve.errors import InputError, LimitReached
from sepsolve.graphs.classes import SELECTION_MAG
from sepsolve.graphs.edges import ARROW, BACK
from sepsolve.graphs.graph import Graph
from sepsolve.language.values import Parameter
from sepsolve.sem.covariance import Covariance
from sepsolve.sem.diagrams import as_diagram, components, correlated, restricted
from sepsolve.sem.dimension import dimension_at_least, dimension_at_most
from sepsolve.sem.equations import Equations
from sepsolve.sem.model import LinearModel
from sepsolve.sem.realisation import decide
from sepsolve.sem.verdict import Verdict, attempt, bounded
from sepsolve.sem.witnesses import distinguishing_matrix, ordinal
from sepsolve.solvers.arithmetic import solve
from sepsolve.theorems.basis import Difference

DRAWS = 4  # matrices tried before each attempt at a proof


@dataclass(frozen=True)
class CovarianceEquivalence(Verdict):
    """A "no" has `dimensions`, or a `matrix` that just graph number `realised_by` yields, from `model`.

    Of `dimensions`, the greater is a lower bound and the lesser an upper bound. `witness` is a separation
    of just one graph.
    """

    realised_by: int | None = None
    matrix: Covariance | None = None
    model: LinearModel | None = None
    witness: Difference | None = None
    dimensions: tuple[int, int] | None = None

    def __str__(self) -> str:
        return super().__str__() + (f"\n{self.matrix}" if self.matrix else "")


def covariance_equivalent(
    first: object, second: object, timeout: float | None = None
) -> CovarianceEquivalence:
    """Whether two linear models yield the same covariance matrices of their observed variables.

    The result has `.answer` ("yes", "no" or "unknown"), `.to_json()` and `str()`. It is "unknown", with no
    exception, after `timeout` seconds, at an enclosing `time_limit`, or after a minute if there is neither.
    """
    established = ""
    try:
        with bounded(timeout):
            graphs = as_diagram(first), as_diagram(second)
            if (verdict := _by_separation(*graphs)) is not None:
                return verdict
            established = "; the separations are the same, but the fit may still differ"
            return _beyond_separation(*graphs)
    except LimitReached as limit:
        return CovarianceEquivalence("unknown", "limit", f"{limit}{established}")


def _by_separation(first: Graph, second: Graph) -> CovarianceEquivalence | None:
    if (found := distinguishing_matrix(first, second)) is None:
        return None
    side, statement = found.realised_by, found.dependence.statement
    reason = (
        f"{statement} holds only in the {ordinal(3 - side)} graph, so only the {ordinal(side)} yields this"
    )
    witness = Difference(statement.xs[0], statement.ys[0], statement.given, 3 - side)
    return CovarianceEquivalence(
        "no", "separation", f"{reason} matrix", side, found.matrix, found.dependence.model, witness
    )


def _beyond_separation(first: Graph, second: Graph) -> CovarianceEquivalence:
    if _is_full(first) and _is_full(second):
        dags = first.kinds | second.kinds <= {ARROW}
        what = "DAGs (Theorem 3 of Spirtes et al.)" if dags else "maximal ancestral graphs"
        return CovarianceEquivalence(
            "yes", "theorem", f"the same separations give the same matrices in {what}"
        )
    cores = _cores(first, second)
    verdict = _of_cores(*cores)
    if verdict.model and verdict.realised_by:
        model = _extended(verdict.model, (first, second)[verdict.realised_by - 1])
        return replace(verdict, model=model, matrix=model.covariance(first.observed))
    if verdict.dimensions and (side := verdict.realised_by):
        shared = sum(1 + len(first.neighbours(v, BACK)) for v in first.observed if v not in cores[0].steps)
        return _larger(side, max(verdict.dimensions) + shared, min(verdict.dimensions) + shared)
    return verdict


def _of_cores(first: Graph, second: Graph) -> CovarianceEquivalence:
    if _same_equations(first, second):
        return CovarianceEquivalence(
            "yes", "theorem", "the graphs have the same equations, perhaps solved for other variables"
        )
    sides = {1: (first, second), 2: (second, first)}
    open_sides = {side: pair for side, pair in sides.items() if not _plainly_within(*pair)}
    if not open_sides:
        return CovarianceEquivalence(
            "yes", "theorem", "each graph yields every matrix with these separations"
        )
    for side, (source, target) in open_sides.items():
        bound = dimension_at_most(target)
        if dimension_at_most(source) > bound and (reached := dimension_at_least(source)) > bound:
            return _larger(side, reached, bound)
    return _by_search(open_sides)


def _larger(side: int, least: int, most: int) -> CovarianceEquivalence:
    reason = (
        f"the {ordinal(side)} model has dimension at least {least}, the {ordinal(3 - side)} at most {most}"
    )
    return CovarianceEquivalence(
        "no", "dimension", reason, side, dimensions=(least, most) if side == 1 else (most, least)
    )


def _extended(model: LinearModel, graph: Graph) -> LinearModel:
    """The model of a core, with values for the rest of its graph."""
    fill = fmpq(1)
    while True:
        check_time()
        with suppress(InputError):
            return LinearModel(graph, model.values, fill := fill / 2)


def _is_full(graph: Graph) -> bool:
    """Whether it yields every matrix that has its separations, as maximal ancestral graphs do."""
    return graph.observed == graph.variables and bool(SELECTION_MAG.check(graph))


def _plainly_within(source: Graph, target: Graph) -> bool:
    same_frame = source.variant(()) == target.variant(())
    return _is_full(target) or (same_frame and set(source.edges) <= set(target.edges))


def _cores(first: Graph, second: Graph) -> tuple[Graph, Graph]:
    """Without latent variables that affect nothing seen, and final regressions that both graphs share."""
    graphs = [restricted(g, g.anterior(g.observed + g.selected, [ARROW])) for g in (first, second)]
    observed, dropped = set(first.observed), set[str]()
    for v, *_ in reversed(components(graphs[0], [ARROW])):
        one, other = ({(step, w) for step, w, _ in g.steps.get(v, ()) if w not in dropped} for g in graphs)
        if v in observed and one == other and all(step == BACK and w in observed for step, w in one):
            dropped.add(v)
    first, second = (restricted(g, set(g.variables) - dropped) for g in graphs)
    return first, second


def _same_equations(first: Graph, second: Graph) -> bool:
    """Whether they differ only in hidden names, and in which variable each equation is solved for.

    Reversing a cycle is such a change. It divides by coefficients, which is why they may not be zero.
    """
    if len(first.edges) != len(second.edges):
        return False
    import networkx as nx

    def incidence(graph: Graph) -> nx.Graph:
        drawn, observed = nx.Graph(), set(graph.observed)
        for v in graph.variables:
            terms = [v, *graph.neighbours(v, BACK)]
            drawn.add_node(v, role=v if v in observed else v in graph.latent)
            drawn.add_node((v,), role=observed.intersection(terms))
            drawn.add_edges_from(((v,), w) for w in terms)
        drawn.add_edges_from(((a,), (b,)) for a, _, b in correlated(graph))
        return drawn

    def alike(a: dict[str, object], b: dict[str, object]) -> bool:
        check_time()
        return a == b

    return first == second or bool(nx.is_isomorphic(incidence(first), incidence(second), node_match=alike))


def _by_search(open_sides: dict[int, tuple[Graph, Graph]]) -> CovarianceEquivalence:
    """Takes turns between matrices that might refute and an attempt at a proof, for ever longer."""
    rng = Random(0)
    for turn in count():
        for side, (source, target) in open_sides.items():
            with attempt(turn):
                for model in (_bold_model(source, rng) for _ in range(DRAWS)):
                    if not (verdict := decide(target, model.covariance())):
                        return _refuted(side, model, verdict.by, verdict.reason)
        for side, (source, target) in list(open_sides.items()):
            with attempt(turn):
                image = Equations(source, None, {}, "p")
                solution = solve(image.image(), Equations(target, None, {}, "q").system(), seed=turn)
                if solution is None:
                    del open_sides[side]
                elif solution.exact:
                    model = LinearModel(source, image.values(solution))
                    if not (verdict := decide(target, model.covariance())):
                        return _refuted(side, model, verdict.by, verdict.reason)
                else:
                    reason = (
                        f"z3 finds a matrix, with irrational numbers, that only the {ordinal(side)} yields"
                    )
                    return CovarianceEquivalence("no", "z3", reason, side)
        if not open_sides:
            break
    return CovarianceEquivalence("yes", "z3", "z3 proves that each graph yields the matrices of the other")


def _refuted(side: int, model: LinearModel, by: str, why: str) -> CovarianceEquivalence:
    reason = f"the {ordinal(side)} graph yields this matrix; for the {ordinal(3 - side)}, {why}"
    return CovarianceEquivalence("no", by, reason, side, model.covariance(), model)


def _bold_model(graph: Graph, rng: Random) -> LinearModel:
    """Models often differ only where correlations are strong, so covariances start large and are halved."""
    while True:
        values: dict[Parameter, fmpq] = {
            e: fmpq(rng.choice((-1, 1)) * rng.randint(1, 9), 4) for e in graph.edges
        }
        for _ in range(len(graph.variables) + 2):
            check_time()
            with suppress(InputError):
                return LinearModel(graph, values)
            values |= {e: values[e] / 2 for e in correlated(graph)}
