"""Positions that are settled before Graphviz is asked. A point is a complex number, in points, y upwards."""

import cmath
from collections.abc import Sequence
from math import pi, sqrt

from sepsolve.graphs.graph import Graph

ROOM = 95  # the side of the square that one variable gets
ONE_SPOT = 8


def saved_positions(frame: Graph) -> dict[str, complex]:
    """The `pos` attributes, "x,y" in any unit with y downwards, at a readable scale."""
    stated = ((v, _point(said.get("pos", ""))) for v, said in frame.attributes.items() if v in frame.steps)
    saved = {v: point for v, point in stated if point is not None}
    if len(set(saved.values())) < 2:
        return {}
    xs, ys = [p.real for p in saved.values()], [p.imag for p in saved.values()]
    corner = complex(min(xs), min(ys))
    span = abs(complex(max(xs), max(ys)) - corner)
    return _apart({v: (point - corner) / span * ROOM * sqrt(2 * len(saved)) for v, point in saved.items()})


def _apart(points: dict[str, complex]) -> dict[str, complex]:
    """No stretching parts two variables on one spot, so the later one moves down."""
    settled: dict[str, complex] = {}
    for v, point in points.items():
        while any(abs(point - other) < ONE_SPOT for other in settled.values()):
            point -= ROOM * 0.7j
        settled[v] = point
    return settled


def on_a_circle(variables: Sequence[str]) -> dict[str, complex]:
    """Clockwise from the top."""
    n = len(variables)
    radius = max(ROOM, ROOM * n / (2 * pi))
    return {v: cmath.rect(radius, pi / 2 - 2 * pi * i / n) for i, v in enumerate(variables)}


def _point(text: str) -> complex | None:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        return None
    return complex(x, -y) if abs(x) + abs(y) < 1e100 else None
