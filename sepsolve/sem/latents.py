"""The two ways in which the appendix of Spirtes et al. trades correlated errors for latent variables."""

from flint import fmpq

from sepsolve.graphs.edges import ARROW, Names, names
from sepsolve.graphs.graph import Graph, check_statement
from sepsolve.language.values import Parameter
from sepsolve.sem.diagrams import arrows, as_diagram, correlated
from sepsolve.sem.exact import factors
from sepsolve.sem.model import LinearModel


def latent_for_each_pair(graph: object) -> Graph:
    """A latent parent for each correlated pair. It keeps the separations, but not every covariance matrix."""
    diagram = as_diagram(graph)
    pairs = correlated(diagram)
    latents = _fresh(diagram, len(pairs))
    return _with_latents(diagram, {t: [a, b] for t, (a, _, b) in zip(latents, pairs, strict=True)})


def construct_latent_graph(graph: object, x: str, y: str, given: Names = ()) -> Graph:
    """Construct Latent Directed Graph. It keeps every covariance matrix, and the separation of x from y."""
    return construct_latent_model(LinearModel(as_diagram(graph), fill=0), x, y, given).graph


def construct_latent_model(model: LinearModel, x: str, y: str, given: Names = ()) -> LinearModel:
    """Lemma 6: a model on `construct_latent_graph` with the same covariance.

    Omega - delta I = L D L'. The latent variables have the variances D and the coefficients L, which keeps
    all rational, and the old variables are left with the error variance delta.
    """
    graph = model.graph
    order = _order(graph, str(x), str(y), names(given))
    delta = min(model.values[v] for v in order)
    while True:
        delta /= 2
        reduced = {v: {**row, v: row[v] - delta} for v, row in model.errors.items()}
        if len(found := factors(reduced, order)) == len(order):
            break
    values: dict[Parameter, fmpq] = {e: model.values[e] for e in arrows(graph)}
    children = {}
    for t, (v, pivot, below) in zip(_fresh(graph, len(order)), found, strict=True):
        children[t] = [v, *below]
        values |= {v: delta, t: pivot, (t, ARROW, v): fmpq(1)}
        values |= {(t, ARROW, w): weight for w, weight in below.items()}
    return LinearModel(_with_latents(graph, children), values)


def _order(graph: Graph, x: str, y: str, given: tuple[str, ...]) -> tuple[str, ...]:
    check_statement([x], [y], given)
    graph.check_observed([x, y, *given])
    first, second = (set(graph.anterior(some, [ARROW])) for some in (given + graph.selected, (x, y)))
    return names([x, y, *sorted(graph.variables, key=lambda v: 0 if v in first else 1 if v in second else 2)])


def _fresh(graph: Graph, count: int) -> list[str]:
    stem = "T"
    while any(f"{stem}{i + 1}" in graph.steps for i in range(count)):
        stem += "_"
    return [f"{stem}{i + 1}" for i in range(count)]


def _with_latents(graph: Graph, children: dict[str, list[str]]) -> Graph:
    edges = arrows(graph) + [(t, ARROW, v) for t, some in children.items() for v in some]
    return Graph(edges, graph.variables, [*graph.latent, *children], graph.selected, graph.attributes)
