"""Positions that are settled before Graphviz is asked. A point is a complex number, in points, y upwards."""

import cmath
from collections.abc import Sequence
from math import pi, sqrt

from sepsolve.graphs.graph import Graph

ROOM = 95  # the side of the square that one variable gets


def saved_positions(frame: Graph) -> dict[str, complex]:
    """The `pos` attributes, "x,y" in any unit with y downwards, at a readable scale.

    Of several variables on one spot, only the first stays there.
    """
    holders: dict[complex, str] = {}
    for v, attributes in frame.attributes.items():
        if v in frame.steps and (point := _point(attributes.get("pos", ""))) is not None:
            holders.setdefault(point, v)
    if len(holders) < 2:
        return {}
    first = next(iter(holders))
    reach = max(abs(a - first) for a in holders)
    far = max(holders, key=lambda a: abs(a - first))
    span = max(reach, *(abs(a - far) for a in holders))
    return {v: (point - first) / span * ROOM * sqrt(2 * len(holders)) for point, v in holders.items()}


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
