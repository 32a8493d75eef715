"""A scene as SVG, PNG or PDF. Run as a program, it paints the pickled request on standard input."""

import pickle
import re
import sys
import textwrap
from typing import Any

from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL
from sepsolve.views.drawing.canvas import ACCENT, FONT, GREY, INK, canvas, label
from sepsolve.views.drawing.layout import SHAPE, lay_out, spell_point
from sepsolve.views.drawing.scene import Scene, Stroke
from sepsolve.views.drawing.tracks import Track, beside, in_lane, unit

DOTS_PER_INCH = 192
LONGEST_SIDE = 6000  # pixels

_LOOKS: dict[str, dict[str, Any]] = {
    "plain": {"color": INK, "penwidth": 1.3},
    "dashed": {"color": "#52606d", "penwidth": 1.1, "style": "dashed"},
    "faint": {"color": GREY, "penwidth": 1},
    "bold": {"color": ACCENT, "penwidth": 2.6, "arrowsize": 1.1},
}
_MARKS = {HEAD: ("normal", 8.0), CIRCLE: ("odot", 7.6), TAIL: ("none", 0.0)}  # the shape and its length


def paint(scene: Scene, format: str) -> bytes:
    """Every panel, one on top of another. In SVG, the stroke `scene.placed()[i]` has the id `stroke<i>`."""
    layout = lay_out(scene)
    graph, nodes = canvas(scene)
    caption = (line for text in scene.caption for line in textwrap.wrap(text, 70))
    graph.graph_attr.update(pad=0.12, outputorder="edgesfirst", fontname=FONT, fontsize=11, fontcolor=INK)
    if scene.caption:
        graph.graph_attr.update(
            label=" \\l" + "".join(label(line) + "\\l" for line in caption), labeljust="l"
        )
    if format == "png":
        graph.graph_attr["dpi"] = min(DOTS_PER_INCH, 72 * LONGEST_SIDE / (SHAPE * layout.extent + 1))
    graph.edge_attr.update(arrowsize=0.85, fontname=FONT, fontsize=13, fontcolor=ACCENT)
    for v, node in nodes.items():
        graph.get_node(node).attr["pos"] = spell_point(layout.boxes[v].centre)
    for number, (stroke, lane) in enumerate(scene.placed()):
        a, _, _, b = stroke.link
        track = in_lane(layout.tracks[stroke.pair], lane, *(layout.boxes[v] for v in stroke.pair))
        attributes = _along(track if a < b else track[::-1], stroke)
        if stroke.label:
            place = beside(track if lane >= 0 else track[::-1], 6 * len(stroke.label))
            attributes |= {"label": stroke.label, "lp": spell_point(place)}
        graph.add_edge(nodes[a], nodes[b], id=f"stroke{number}", **attributes)
    graph.has_layout = True
    data: bytes = graph.draw(format=format)
    # The same input gives the same file. Spaces keep the offsets in the PDF right.
    return (
        re.sub(rb"/CreationDate \(.*?\)", lambda date: b" " * len(date[0]), data) if format == "pdf" else data
    )


def _along(track: Track, stroke: Stroke) -> dict[str, Any]:
    """The edge attributes of a stroke. The spline is carried on straight, up to the mark at each end."""
    start, *spline, end = track
    _, at_start, at_end, _ = stroke.link
    first, last = _behind(start, spline[0], at_start), _behind(end, spline[-1], at_end)
    points = [first, first, spline[0], *spline, spline[-1], last, last]
    tips = [
        f"{word},{spell_point(tip)}"
        for word, tip, mark in (("s", start, at_start), ("e", end, at_end))
        if mark != TAIL
    ]
    attributes = {"arrowtail": _MARKS[at_start][0], "arrowhead": _MARKS[at_end][0], **_LOOKS[stroke.look]}
    return {**attributes, "pos": " ".join([*tips, *map(spell_point, points)])}


def _behind(tip: complex, towards: complex, mark: str) -> complex:
    return tip + unit(towards - tip) * _MARKS[mark][1]


if __name__ == "__main__":
    sys.stdout.buffer.write(paint(*pickle.load(sys.stdin.buffer)))
