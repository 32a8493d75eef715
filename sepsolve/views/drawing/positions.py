"""Positions that are settled before Graphviz is asked. A point is a complex number, in points, y upwards."""

import cmath
from collections.abc import Iterable, Sequence
from itertools import count
from math import pi, sqrt

from sepsolve.graphs.edges import LINE
from sepsolve.graphs.graph import Graph
from sepsolve.views.drawing.scene import Pair

ROOM = 95  # the side of the square that one variable gets
ONE_SPOT = 12
GOLDEN_ANGLE = pi * (3 - sqrt(5))


def saved_positions(frame: Graph, pairs: Iterable[Pair]) -> dict[str, complex]:
    """The `pos` attributes, "x,y" in any unit with y downwards, at a readable scale, if they say anything.

    A variable with no position of its own goes near its neighbours.
    """
    stated = ((v, _point(said.get("pos", ""))) for v, said in frame.attributes.items() if v in frame.steps)
    saved = {v: point for v, point in stated if point is not None}
    if len(set(saved.values())) < 2:
        return {}
    xs, ys = [p.real for p in saved.values()], [p.imag for p in saved.values()]
    corner = complex(min(xs), min(ys))
    span = abs(complex(max(xs), max(ys)) - corner)
    settled: dict[str, complex] = {}
    for v, point in saved.items():
        wanted = (point - corner) / span * ROOM * sqrt(2 * len(frame.variables))
        # No stretching parts two variables on one spot.
        settled[v] = wanted if _is_clear(wanted, ONE_SPOT, settled) else _room_near(wanted, settled)
    joined = frame.variant((a, LINE, b) for a, b in pairs)
    for v in (v for v in frame.variables if v not in saved):
        near = [settled[w] for w in joined.neighbours(v, LINE) if w in settled]
        settled[v] = _room_near(sum(near) / max(1, len(near)), settled)
    return settled


def _room_near(point: complex, settled: dict[str, complex]) -> complex:
    spiral = (point + cmath.rect(ROOM / 2 * sqrt(turn), turn * GOLDEN_ANGLE) for turn in count())
    return next(spot for spot in spiral if _is_clear(spot, ROOM * 0.8, settled))


def _is_clear(spot: complex, gap: float, settled: dict[str, complex]) -> bool:
    return all(abs(spot - other) >= gap for other in reversed(settled.values()))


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
