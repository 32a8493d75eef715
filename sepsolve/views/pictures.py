"""Drawing graphs, patterns, summaries and walks."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sepsolve.clock import time_limit
from sepsolve.errors import InputError
from sepsolve.formats.files import PathLike, written
from sepsolve.formats.objects import as_model
from sepsolve.graphs.walks import Walk
from sepsolve.language.reader import parse_statement
from sepsolve.logic.formulas import Formula
from sepsolve.models import Models
from sepsolve.questions import separations_of
from sepsolve.search.summary import Summary
from sepsolve.views.drawing import scenes
from sepsolve.views.drawing.rendering import render
from sepsolve.views.drawing.scene import Scene

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


@dataclass(frozen=True)
class Picture:
    """The bytes of a picture file. It shows itself in Jupyter."""

    format: str
    data: bytes = field(repr=False)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        shown = self.data if self.format == "svg" else b64encode(self.data)
        return {MEDIA_TYPES[self.format]: shown.decode()}


def draw(
    thing: object,
    path: PathLike | None = None,
    *,
    format: str | None = None,
    walk: str | Formula | None = None,
    separation: str = "d",
    timeout: float | None = None,
) -> Picture:
    """A picture of a graph, a pattern, a walk, a summary or a set's summary, saved at `path` if given.

    `format` is "svg", "png" or "pdf"; by default that of the path's extension, and with no path "svg".
    `walk` is a statement such as "A _||_ B | C": the picture shows a walk that refutes it, if one does.
    """
    format = _format_for(path, format)
    with time_limit(timeout):
        scene = scene_of(thing) if walk is None else _refuting(thing, walk, separation)
        picture = Picture(format, render(scene, format))
    if path is not None:
        with written(path, binary=True) as stream:
            stream.write(picture.data)
    return picture


def scene_of(thing: object) -> Scene:
    if isinstance(thing, Models | Summary):
        return scenes.summary_scene(thing.summary() if isinstance(thing, Models) else thing)
    return scenes.walk_scene(thing) if isinstance(thing, Walk) else scenes.model_scene(as_model(thing))


def _refuting(thing: object, walk: str | Formula, separation: str) -> Scene:
    if isinstance(thing, Models | Summary | Walk):
        raise InputError("a walk is drawn in one graph, not in a set or a summary")
    statement = parse_statement(str(walk), "the statement")
    return scenes.statement_scene(separations_of(thing), statement, separation)


def _format_for(path: PathLike | None, format: str | None) -> str:
    by_name = Path(path).suffix.lower().removeprefix(".") if path is not None else ""
    chosen = (format or by_name or "svg").lower()
    if chosen not in MEDIA_TYPES:
        raise InputError(f"a picture is svg, png or pdf, not {chosen}")
    if by_name in MEDIA_TYPES and by_name != chosen:
        raise InputError(f"the name ends in .{by_name}, but the format asked for is {chosen}", str(path))
    return chosen
