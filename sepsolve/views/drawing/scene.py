"""What a picture shows, apart from where."""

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
Placed = tuple[Stroke, int]  # a stroke and its lane, as one pair may carry several strokes


@dataclass(frozen=True)
class Scene:
    """One or more panels in one layout. The edges of `frame` are not drawn."""

    frame: Graph
    panels: tuple[Panel, ...]
    caption: tuple[str, ...] = ()
    given: tuple[str, ...] = ()

    def placed(self) -> list[Placed]:
        return list(dict.fromkeys(placed for panel in self.panels for placed in in_lanes(panel)))


def in_lanes(panel: Panel) -> Iterator[Placed]:
    taken: dict[Pair, int] = {}
    for stroke in panel:
        taken[stroke.pair] = lane = taken.get(stroke.pair, -1) + 1
        yield stroke, lane
