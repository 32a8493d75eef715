"""Graphs as the diagrams of linear models."""

from collections.abc import Iterable

from sepsolve.errors import InputError
from sepsolve.formats.objects import as_graph
from sepsolve.graphs.axioms import no_arrowhead_at_a_line
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge, spell, spell_edge
from sepsolve.graphs.graph import Graph

_HINT = "for correlated errors write <->"


def as_diagram(thing: object) -> Graph:
    """The graph, if its lines join exogenous variables in complete blocks, as a linear model needs."""
    graph = as_graph(thing)
    if LINE in graph.kinds:
        for a, b in no_arrowhead_at_a_line.breaches(graph):
            head, line = map(spell_edge, no_arrowhead_at_a_line.culprits(graph, a, b))
            raise InputError(
                f"in a linear model lines join exogenous variables, but {line} meets {head}; {_HINT}"
            )
        if gap := unjoined(graph, LINE):
            a, b = map(spell, gap)
            raise InputError(
                f"in a linear model lines form complete blocks, but {a} -- {b} is missing; {_HINT}"
            )
    return graph


def unjoined(graph: Graph, kind: str) -> tuple[str, str] | None:
    """Two variables that a path of this kind joins, but no edge does."""
    for block in components(graph, [kind]):
        for a in block:
            if len(near := {a, *graph.neighbours(a, kind)}) < len(block):
                return a, next(b for b in block if b not in near)
    return None


def components(graph: Graph, kinds: Iterable[str]) -> list[tuple[str, ...]]:
    """The strong components along these kinds. No path leads from a later one to an earlier one."""
    kinds = tuple(kinds)
    number = strong_components(graph.steps, kinds)
    groups: dict[int, list[str]] = {}
    for v in graph.variables:
        groups.setdefault(number[v], []).append(v)
    return [tuple(groups[n]) for n in (sorted(groups) if ARROW in kinds else groups)]


def arrows(graph: Graph) -> list[Edge]:
    return [e for e in graph.edges if e[1] == ARROW]


def correlated(graph: Graph) -> list[Edge]:
    """The edges that stand for a covariance."""
    return [e for e in graph.edges if e[1] != ARROW]


def partners(graph: Graph, v: str) -> list[str]:
    """The variables whose errors may be correlated with that of v."""
    return [w for step, w, _ in graph.steps[v] if step in (ARC, LINE)]


def restricted(graph: Graph, kept: Iterable[str]) -> Graph:
    """The subgraph on these variables."""
    inside = set(kept)
    groups = graph.variables, graph.latent, graph.selected
    variables, latent, selected = ([v for v in some if v in inside] for some in groups)
    return Graph([e for e in graph.edges if e[0] in inside and e[2] in inside], variables, latent, selected)
