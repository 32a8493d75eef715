"""A Graphviz graph that holds the variables of a scene."""

import textwrap
from typing import Any

import pygraphviz

from sepsolve.formats.quoting import as_label
from sepsolve.views.drawing.scene import Scene
from sepsolve.views.markup import visible

INK, GREY, ACCENT = "#1f2933", "#7b8794", "#0b5cc4"
FONT = "Source Sans Pro,Helvetica,Arial,sans-serif"
NAME_WIDTH = 24  # characters on a line, for a name with spaces

_NODE = {"shape": "box", "style": "rounded,filled", "fillcolor": "#f5f7fa", "color": "#52606d"}
_SIZE = {"fontsize": 14, "width": 0.46, "height": 0.42}
_LATENT = {"shape": "ellipse", "style": "dashed,filled", "fillcolor": "white"}
_SELECTED = {"style": "filled", "peripheries": 2}
_GIVEN = {"fillcolor": "#3e4c59", "fontcolor": "white"}


def canvas(scene: Scene) -> tuple[Any, dict[str, str]]:
    """The graph, and each variable's node. Nodes are numbered, so that a name is only ever a label."""
    graph = pygraphviz.AGraph(directed=True, strict=False)
    graph.node_attr.update(_NODE | _SIZE, fontname=FONT, fontcolor=INK)
    graph.edge_attr.update(dir="both")
    roles = (scene.frame.latent, _LATENT), (scene.frame.selected, _SELECTED), (scene.given, _GIVEN)
    looks = {v: look for some, look in roles for v in some}
    nodes = {v: str(number) for number, v in enumerate(scene.frame.variables)}
    for v, node in nodes.items():
        lines = textwrap.wrap(visible(v), NAME_WIDTH, break_long_words=False, break_on_hyphens=False)
        margin = 0.08 + 0.008 * max(map(len, lines), default=0)  # the reader of an SVG may have a wider font
        graph.add_node(
            node, label="\\n".join(map(label, lines)), margin=f"{margin:.2f},0.05", **looks.get(v, {})
        )
    return graph, nodes


def label(text: str) -> str:
    return as_label(visible(text))
