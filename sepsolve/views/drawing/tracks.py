"""The geometry of a stroke. Graphviz may lay the edges of a pair on one another, so lanes are ours."""

from typing import NamedTuple

Track = list[complex]  # the tip at one variable, the control points of a spline, and the tip at the other

LANE_WIDTH = 10
SLIDE = 25  # how far a tip may move to meet its variable again


class Box(NamedTuple):
    centre: complex
    half: complex  # half the width and half the height
    radius: float  # of the corners

    def distance(self, point: complex) -> float:
        """From the outline; negative inside."""
        x = abs((point - self.centre).real) - self.half.real + self.radius
        y = abs((point - self.centre).imag) - self.half.imag + self.radius
        return abs(complex(max(x, 0), max(y, 0))) + min(max(x, y), 0) - self.radius


def in_lane(track: Track, lane: float, start: Box, end: Box) -> Track:
    """The track moved `lane` lanes to its left."""
    if not lane:
        return track
    left = unit(track[-1] - track[0]) * 1j * lane * LANE_WIDTH
    first, last = _shift(track[0], track[1], left, start), _shift(track[-1], track[-2], left, end)
    spline = track[1:-1]
    moved = [point + first + (last - first) * i / (len(spline) - 1) for i, point in enumerate(spline)]
    return [track[0] + first, *moved, track[-1] + last]


def _shift(tip: complex, behind: complex, left: complex, box: Box) -> complex:
    """Sideways, and then along the stroke until the tip touches the box or comes nearest to it."""
    shifts = (left + unit(tip - behind) * step for step in range(-SLIDE, SLIDE))
    return min(shifts, key=lambda shift: max(box.distance(tip + shift), 1))


def beside(track: Track, width: float) -> complex:
    """A place for a text, to the left of the middle of the track."""
    spline = track[1:-1]
    pieces = len(spline) // 3
    p, q, r, s = spline[pieces // 2 * 3 :][:4]
    middle = (p + 3 * q + 3 * r + s) / 8 if pieces % 2 else p
    left = unit(s - p) * 1j
    return middle + complex(left.real * (7 + width / 2), left.imag * 11)


def unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)
