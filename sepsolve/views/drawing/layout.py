"""Where the variables of a scene go, and the track that each stroke follows."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sepsolve.graphs.edges import ARROW, BACK
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import HEAD
from sepsolve.views.drawing.canvas import canvas
from sepsolve.views.drawing.positions import on_a_circle, saved_positions
from sepsolve.views.drawing.scene import Pair, Scene

Track = list[complex]  # the tip at one variable, the control points of a spline, and the tip at the other

LAYERED_PAIRS = 400  # past this, layers are slow to work out and too wide to read
ROUTED_PAIRS = 150  # past this, edges between settled variables run straight
SHAPE = 1.5  # the width of a screen or a figure, for a height of one


@dataclass(frozen=True)
class Layout:
    centres: dict[str, complex]
    tracks: dict[Pair, list[Track]]  # a lane each, the shortest first, all from the lesser name
    extent: float  # the height of the smallest screen that holds it


def lay_out(scene: Scene) -> Layout:
    """Saved positions if there are any; else a circle if most pairs are joined; else layers; else springs."""
    lanes = {stroke.pair: lane + 1 for stroke, lane in sorted(scene.placed(), key=lambda placed: placed[1])}
    n = len(scene.frame.variables)
    fixed = saved_positions(scene.frame)
    if not fixed and len(lanes) > max(1.4 * n, n * (n - 1) / 4):
        fixed = on_a_circle(scene.frame.variables)
    if fixed or len(lanes) > LAYERED_PAIRS:
        return _by_springs(scene, lanes, fixed)
    return min((_in_layers(scene, lanes, way) for way in ("LR", "TB")), key=lambda layout: layout.extent)


def _in_layers(scene: Scene, lanes: dict[Pair, int], direction: str) -> Layout:
    graph, nodes = canvas(scene)
    graph.graph_attr.update(rankdir=direction, nodesep=0.3, ranksep=0.62, nslimit=20)
    arrows: dict[Pair, tuple[str, str]] = {}
    for stroke, _ in scene.placed():
        a, at_a, at_b, b = stroke.link
        if (at_a == HEAD) != (at_b == HEAD):
            arrows.setdefault(stroke.pair, (a, b) if at_b == HEAD else (b, a))
    # Edges with no direction follow the flow of the arrows, so that they turn no arrow back.
    depth = _depths(Graph([(a, ARROW, b) for a, b in arrows.values()], scene.frame.variables))
    for pair, count in lanes.items():
        a, b = arrows.get(pair) or sorted(pair, key=lambda v: (depth[v], int(nodes[v])))
        for _ in range(count):
            graph.add_edge(nodes[a], nodes[b])
    return _solved(graph, nodes, "dot")


def _depths(graph: Graph) -> dict[str, int]:
    depth: dict[str, int] = {}
    for v in sorted(graph.variables, key=graph.rank.__getitem__):
        depth[v] = max((depth.get(parent, 0) + 1 for parent in graph.neighbours(v, BACK)), default=0)
    return depth


def _by_springs(scene: Scene, lanes: dict[Pair, int], fixed: dict[str, complex]) -> Layout:
    graph, nodes = canvas(scene)
    all_fixed = len(fixed) == len(nodes)
    graph.graph_attr.update(
        overlap="scalexy" if fixed else "prism",
        sep="+20" if fixed else "+12",
        esep="+7",
        nodesep=0.3,
        inputscale=72,
        splines="true" if len(lanes) <= ROUTED_PAIRS else "false",
    )
    for v, point in fixed.items():
        graph.get_node(nodes[v]).attr["pos"] = spell_point(point) + "!"
    for (a, b), count in lanes.items():
        for _ in range(count):
            graph.add_edge(nodes[a], nodes[b], len=1.4)
    return _solved(graph, nodes, "nop" if all_fixed else "neato" if fixed else "sfdp")


def _solved(graph: Any, nodes: dict[str, str], program: str) -> Layout:
    graph.layout(program)
    names = {node: v for v, node in nodes.items()}
    tracks: dict[Pair, list[Track]] = {}
    for found in graph.edges_iter():
        a, b = names[found[0]], names[found[1]]
        start, end, *spline = (_point(word.lstrip("se,")) for word in found.attr["pos"].split())
        track = [start, *spline, end]
        tracks.setdefault((min(a, b), max(a, b)), []).append(track if a < b else track[::-1])
    for some in tracks.values():
        some.sort(key=lambda track: sum(abs(p - q) for p, q in pairwise(track)))
    left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))
    centres = {v: _point(graph.get_node(node).attr["pos"]) for v, node in nodes.items()}
    return Layout(centres, tracks, max((right - left) / SHAPE, top - bottom))


def _point(text: str) -> complex:
    return complex(*map(float, text.split(",")))


def spell_point(point: complex) -> str:
    return f"{point.real:.2f},{point.imag:.2f}"
