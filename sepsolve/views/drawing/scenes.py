"""The scene for each thing that can be drawn."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from sepsolve.graphs.edges import Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, Pattern, link_of
from sepsolve.graphs.walks import Walk
from sepsolve.logic.atoms import Independent
from sepsolve.views.drawing.scene import Look, Panel, Scene, Stroke
from sepsolve.views.results import graph_setting

if TYPE_CHECKING:
    from sepsolve.search.summary import Summary


def model_scene(model: Graph | Pattern) -> Scene:
    if isinstance(model, Graph):
        return Scene(model, (_strokes(model.edges, "plain"),))
    frame = Graph(variables=model.variables, attributes=model.attributes)
    return Scene(frame, (tuple(map(Stroke, model.links)),))


def summary_scene(summary: "Summary") -> Scene:
    panel = summary_panel(summary)
    return Scene(summary.frame, (panel,), (f"Summary, {summary.setting}", *summary_key(summary)))


def summary_panel(summary: "Summary") -> Panel:
    return tuple(Stroke(link, "plain" if always else "dashed") for link, always in summary.picture())


def summary_key(summary: "Summary") -> list[str]:
    """The meaning of each sign that the summary's picture uses."""
    shown = summary.picture()
    doubt = "in some graphs only" if summary.adjacent else "varies among the graphs"
    signs = {
        "solid: in every graph": any(always for _, always in shown),
        f"dashed: {doubt}": not all(always for _, always in shown),
        "circle: this end varies": any(CIRCLE in link[1:3] for link, _ in shown),
    }
    return [sign for sign, used in signs.items() if used]


def walk_scene(walk: Walk) -> Scene:
    graph = Graph(walk.steps)
    return Scene(graph, (_walk_panel(graph, walk),))


def statement_scene(graph: Graph, statement: Independent, separation: str) -> Scene:
    """The graph with what is given, and with a walk that connects the two sides if there is one."""
    walk = graph.connection(statement.xs, statement.ys, statement.given, separation)
    verdict = f"{statement} {'fails' if walk else 'holds'} ({graph_setting(graph, separation)})"
    signs = {"bold: a connecting walk, its steps numbered": walk, "dark: given": statement.given}
    key = (sign for sign, used in signs.items() if used)
    panel = _walk_panel(graph, walk) if walk else _strokes(graph.edges, "plain")
    return Scene(graph, (panel,), (verdict, *key), statement.given)


def contrast_panel(graph: Graph, shared: Collection[Edge]) -> Panel:
    """The graph, with the edges outside `shared` standing out."""
    edges = sorted(graph.edges)
    faint = _strokes((e for e in edges if e in shared), "faint")
    return faint + _strokes((e for e in edges if e not in shared), "bold")


def shared_edges(graphs: Iterable[Graph]) -> frozenset[Edge]:
    return frozenset.intersection(*(frozenset(graph.edges) for graph in graphs))


def _walk_panel(graph: Graph, walk: Walk) -> Panel:
    turns: dict[Edge, list[str]] = {}
    for number, step in enumerate(walk.steps, 1):
        turns.setdefault(edge(*step), []).append(str(number))
    walked = tuple(Stroke(link_of(e), "bold", ", ".join(numbers)) for e, numbers in turns.items())
    return walked + _strokes((e for e in graph.edges if e not in turns), "faint")


def _strokes(edges: Iterable[Edge], look: Look) -> Panel:
    return tuple(Stroke(link_of(e), look) for e in edges)
