"""Where the variables of a scene go, and the track that joins each pair."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

from sepsolve.graphs.edges import ARROW, BACK
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import HEAD
from sepsolve.views.drawing.canvas import canvas
from sepsolve.views.drawing.positions import on_a_circle, saved_positions
from sepsolve.views.drawing.scene import Pair, Scene
from sepsolve.views.drawing.tracks import Box, Track

LAYERED_PAIRS = 400  # past this, layers are slow to work out and too wide to read
ROUTED_PAIRS = 150  # past this, edges outside layers run straight
SHAPE = 1.5  # the width of a screen or a figure, for a height of one


@dataclass(frozen=True)
class Layout:
    boxes: dict[str, Box]
    tracks: dict[Pair, Track]  # from the lesser name
    extent: float  # the height of the smallest screen that holds it


def lay_out(scene: Scene) -> Layout:
    """At saved positions; else on a circle if most pairs are joined, in layers if few are, or by springs."""
    pairs = scene.pairs()
    n = len(scene.frame.variables)
    fixed = saved_positions(scene.frame, pairs)
    if not fixed and len(pairs) > max(1.4 * n, n * (n - 1) / 4):
        fixed = on_a_circle(scene.frame.variables)
    if fixed or len(pairs) > min(LAYERED_PAIRS, 2 * n + 15):
        return _in_the_plane(scene, pairs, fixed)
    return min((_in_layers(scene, pairs, way) for way in ("LR", "TB")), key=lambda layout: layout.extent)


def _in_layers(scene: Scene, pairs: list[Pair], direction: str) -> Layout:
    graph, nodes = canvas(scene)
    graph.graph_attr.update(rankdir=direction, nodesep=0.3, ranksep=0.62, nslimit=20)
    arrows: dict[Pair, tuple[str, str]] = {}
    for stroke, _ in scene.placed():
        a, at_a, at_b, b = stroke.link
        if (at_a == HEAD) != (at_b == HEAD):
            arrows.setdefault(stroke.pair, (a, b) if at_b == HEAD else (b, a))
    # Edges with no direction follow the flow of the arrows, so that they turn no arrow back.
    depth = _depths(Graph([(a, ARROW, b) for a, b in arrows.values()], scene.frame.variables))
    for pair in pairs:
        a, b = arrows.get(pair) or sorted(pair, key=lambda v: (depth[v], int(nodes[v])))
        graph.add_edge(nodes[a], nodes[b])
    return _solved(graph, nodes, "dot")


def _depths(graph: Graph) -> dict[str, int]:
    depth: dict[str, int] = {}
    for v in sorted(graph.variables, key=graph.rank.__getitem__):
        depth[v] = max((depth.get(parent, 0) + 1 for parent in graph.neighbours(v, BACK)), default=0)
    return depth


def _in_the_plane(scene: Scene, pairs: list[Pair], fixed: dict[str, complex]) -> Layout:
    """At the fixed positions, stretched until the names fit; with none, where springs pull the variables."""
    graph, nodes = canvas(scene)
    routed = "true" if len(pairs) <= ROUTED_PAIRS else "false"
    graph.graph_attr.update(
        overlap="scalexy" if fixed else "vpsc", mode="sgd", sep="+20", esep="+12", splines=routed
    )
    for v, point in fixed.items():
        graph.get_node(nodes[v]).attr["pos"] = spell_point(point)
    for a, b in pairs:
        graph.add_edge(nodes[a], nodes[b], len=1 + sqrt(len(pairs)) / 9)
    return _solved(graph, nodes, "nop" if fixed else "neato")


def _solved(graph: Any, nodes: dict[str, str], program: str) -> Layout:
    graph.layout(program)
    names = {node: v for v, node in nodes.items()}
    tracks: dict[Pair, Track] = {}
    for found in graph.edges_iter():
        a, b = names[found[0]], names[found[1]]
        start, end, *spline = (_point(word.lstrip("se,")) for word in found.attr["pos"].split())
        tracks[min(a, b), max(a, b)] = [start, *spline, end][:: 1 if a < b else -1]
    left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))
    boxes = {v: _box(graph.get_node(node).attr) for v, node in nodes.items()}
    return Layout(boxes, tracks, max((right - left) / SHAPE, top - bottom))


def _box(node: Any) -> Box:
    half = complex(float(node["width"]), float(node["height"])) * 36
    radius = min(half.real, half.imag) if node["shape"] == "ellipse" else 10 * ("rounded" in node["style"])
    return Box(_point(node["pos"]), half, radius)


def _point(text: str) -> complex:
    return complex(*map(float, text.split(",")))


def spell_point(point: complex) -> str:
    return f"{point.real:.2f},{point.imag:.2f}"
