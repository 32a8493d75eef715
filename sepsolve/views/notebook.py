"""How objects show themselves in Jupyter. Showing never takes long, and says so if it is partial."""

from collections.abc import Iterator

from sepsolve.clock import time_limit
from sepsolve.errors import InputError, LimitReached
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern
from sepsolve.graphs.walks import Walk
from sepsolve.models import Models
from sepsolve.proofs.argument import argue
from sepsolve.search.answers import Answer, Conflict
from sepsolve.search.summary import Summary
from sepsolve.views.drawing.rendering import render
from sepsolve.views.drawing.scene import Scene
from sepsolve.views.drawing.scenes import contrast_panel, shared_edges
from sepsolve.views.drawing.sheet import Sheet
from sepsolve.views.markup import Content, html_of, image, tag
from sepsolve.views.pictures import scene_of
from sepsolve.views.reporting.survey import survey
from sepsolve.views.reporting.wording import verdict
from sepsolve.views.results import conflict_text

SECONDS_TO_SOLVE = 3.0
SECONDS_TO_DRAW = 5.0


def bundle(thing: object) -> dict[str, str]:
    """The forms of a thing, by media type."""
    if isinstance(thing, Graph | Pattern | Walk | Summary):
        try:
            with time_limit(SECONDS_TO_DRAW):
                return {"text/plain": repr(thing), "image/svg+xml": render(scene_of(thing), "svg").decode()}
        except (InputError, LimitReached) as trouble:
            return {"text/plain": f"{_no_picture(trouble)}\n{thing!r}"}
    if isinstance(thing, Models):
        return _of_models(thing)
    if isinstance(thing, Answer):
        share = f", in {thing.share} of the graphs" if thing.share not in (None, 0, 1) else ""
        return _page(f"{thing}{share}", _evidence(thing))
    return _of_conflict(thing) if isinstance(thing, Conflict) else _page(str(thing))


def _of_conflict(conflict: Conflict) -> dict[str, str]:
    try:
        return _page(str(argue(conflict, timeout=SECONDS_TO_SOLVE)))
    except LimitReached:
        return _page(
            f"{conflict_text(conflict)}\nPartial: stopped early, without the argument. Call argue()."
        )


def _of_models(models: Models) -> dict[str, str]:
    try:
        with time_limit(SECONDS_TO_SOLVE):
            found = survey(models, 0, 0)
    except LimitReached:
        return _page(
            "Models, stopped early: it is unknown whether there is any graph. To go on, call find()."
        )
    except InputError as error:
        return _page(f"Models, not yet a problem that can be solved: {error}")
    if isinstance(found, Conflict):
        return bundle(found)
    text = f"{verdict(models, found)} ({models.problem.setting})"
    if found.missing:
        text += f"\nPartial: stopped early, without {', '.join(found.missing)}. Call count() or summary()."
    if found.summary:
        return _page(text, _picture(scene_of(found.summary)))
    return _page(text, _picture(scene_of(found.graphs[0]), "One graph of the set; there may be others"))


def _picture(scene: Scene, caption: str = "") -> Iterator[Content]:
    yield _figure(image(render(scene, "svg"), caption or "The summary of the set"), caption)


def _evidence(answer: Answer) -> Iterator[Content]:
    named = {"Example": answer.example, "Counterexample": answer.counterexample}
    if graphs := {name: graph for name, graph in named.items() if graph}:
        shared = shared_edges(graphs.values())
        panels = tuple(contrast_panel(graph, shared) for graph in graphs.values())
        sheet = Sheet(Scene(next(iter(graphs.values())), panels), "answer")
        for (name, graph), panel in zip(graphs.items(), panels, strict=True):
            yield _figure(image(sheet.document(panel), f"{name}: {graph}"), name)


def _figure(picture: Content, caption: str) -> Content:
    return tag(
        "figure", picture, tag("figcaption", caption), style="display:inline-block;margin:0.5em 2em 0 0"
    )


def _page(text: str, pictures: Content = None) -> dict[str, str]:
    """`pictures` are drawn as they are read, under the time limit."""
    try:
        with time_limit(SECONDS_TO_DRAW):
            drawn = tag("div", pictures)
    except (InputError, LimitReached) as trouble:
        drawn = tag("p", _no_picture(trouble))
    return {"text/plain": text, "text/html": html_of(tag("div", tag("pre", text), drawn))}


def _no_picture(trouble: Exception) -> str:
    return f"No picture ({trouble})."
