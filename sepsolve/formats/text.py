"""Graphs in sepsolve's own language."""

from sepsolve.formats.capacity import need_graph
from sepsolve.formats.sketch import Model, Sketch
from sepsolve.graphs.pattern import link_of
from sepsolve.language.reader import parse_graph


def read(text: str) -> Sketch:
    graph = parse_graph(text)
    return Sketch(
        "graph",
        variables=dict.fromkeys(graph.variables),
        links=dict.fromkeys(map(link_of, graph.edges)),
        latent=list(graph.latent),
        selected=list(graph.selected),
    )


def write(model: Model) -> str:
    return "\n".join(need_graph(model).lines()) + "\n"
