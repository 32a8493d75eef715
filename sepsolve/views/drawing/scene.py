"""What a picture shows, apart from where."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Link

Look = Literal["plain", "dashed", "faint", "bold"]
Pair = tuple[str, str]  # the lesser name first


class Stroke(NamedTuple):
    link: Link
    look: Look = "plain"
    label: str = ""

    @property
    def pair(self) -> Pair:
        a, _, _, b = self.link
        return min(a, b), max(a, b)


Panel = tuple[Stroke, ...]
Placed = tuple[Stroke, float]  # a stroke and its lane, as one pair may carry several strokes


@dataclass(frozen=True)
class Scene:
    """One or more panels in one layout. The edges of `frame` are not drawn."""

    frame: Graph
    panels: tuple[Panel, ...]
    caption: tuple[str, ...] = ()
    given: tuple[str, ...] = ()

    def pairs(self) -> list[Pair]:
        return list(dict.fromkeys(stroke.pair for panel in self.panels for stroke in panel))

    def placed(self) -> list[Placed]:
        return list(dict.fromkeys(placed for panel in self.panels for placed in in_lanes(panel)))


def in_lanes(panel: Panel) -> Iterator[Placed]:
    """The strokes of a pair lie one lane apart, to either side of lane 0."""
    sizes = Counter(stroke.pair for stroke in panel)
    taken: Counter[Pair] = Counter()
    for stroke in panel:
        yield stroke, taken[stroke.pair] - (sizes[stroke.pair] - 1) / 2
        taken[stroke.pair] += 1
