"""One offline file about a set of graphs."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import PurePath
from xml.etree.ElementTree import Element

from sepsolve import limits
from sepsolve.clock import time_left, time_limit
from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import PathLike, written
from sepsolve.graphs.edges import names
from sepsolve.models import Models
from sepsolve.proofs.argument import argue
from sepsolve.search.answers import Conflict
from sepsolve.views.drawing.scene import Scene
from sepsolve.views.drawing.scenes import model_scene, summary_panel
from sepsolve.views.markup import Content, html_of, tag
from sepsolve.views.reporting import sections
from sepsolve.views.reporting.figures import Figures
from sepsolve.views.reporting.gallery import Gallery
from sepsolve.views.reporting.question import question
from sepsolve.views.reporting.survey import Findings, survey, within
from sepsolve.views.reporting.wording import caution, several, verdict

GALLERY, LARGEST_GALLERY = 60, 5_000
SOLVING = 0.8  # the share of the time limit that is not kept back for drawing


@dataclass(frozen=True)
class Report:
    """`count` is None if it is unknown, and `missing` names whatever a limit cut off."""

    html: str = field(repr=False)
    count: int | None
    shown: int
    missing: tuple[str, ...]


def report(
    models: Models,
    path: PathLike | None = None,
    *,
    title: str | None = None,
    assumptions: Sequence[str] = (),
    gallery: int = GALLERY,
    seed: int = 0,
    timeout: float | None = None,
) -> Report:
    """A page about the set with up to `gallery` of its graphs, saved at `path` if that is given.

    `assumptions` are sentences to add to those that follow from the class.
    Past `timeout`, the page holds what was learned and says what was not. `LimitReached` is raised only if
    it is still unknown whether the set has any graph.
    """
    if not isinstance(models, Models):
        raise TypeError("a report is about a set; for the equivalents of a graph, give Models(like=graph)")
    if not 1 <= gallery <= LARGEST_GALLERY:
        raise InputError(f"a gallery holds from 1 to {LARGEST_GALLERY:,} graphs, not {gallery:,}")
    if path is not None and PurePath(path).suffix.lower() not in ("", ".html", ".htm"):
        raise InputError("a report is HTML, so give it a name that ends in .html", str(path))
    limits.check_for_solver(models.variables)
    # The file is opened first, so that a bad path costs no long search.
    with nullcontext() if path is None else written(path) as stream, time_limit(timeout):
        with time_limit(SOLVING * time_left()):
            found = survey(models, gallery, seed)
        page = _Page(models, title, names(assumptions))
        made = page.of_conflict(found) if isinstance(found, Conflict) else page.of_graphs(found, seed)
        if stream:
            stream.write(made.html)
    return made


@dataclass
class _Page:
    models: Models
    title: str | None
    assumptions: Sequence[str]
    drawn: list[Figures] = field(default_factory=list)

    def of_graphs(self, found: Findings, seed: int) -> Report:
        gallery = Gallery(found, seed)
        panels = [summary_panel(found.summary)] if found.summary else []
        figures = self._figures(Scene(self.models.problem.frame, (*panels, *gallery.panels)))
        parts: dict[str, Content] = {
            "Question": self._question(found),
            "Summary": sections.summary_picture(found.summary, figures),
            **({"Pairs": sections.pair_tables(found.summary)} if found.summary else {}),
            "Gallery": gallery.section(figures),
        }
        missing = self._missing(found.missing)
        html = self._html(verdict(self.models, found), missing, sections.exact_count(found), parts)
        return Report(html, found.count, len(found.graphs), missing)

    def of_conflict(self, conflict: Conflict) -> Report:
        argument = within(SOLVING, lambda: argue(conflict))
        parts = {"Question": self._question(None), "Why there is none": sections.clash(conflict, argument)}
        missing = self._missing([] if argument else ["the argument"])
        return Report(self._html("no graph exists", missing, None, parts), 0, 0, missing)

    def _question(self, found: Findings | None) -> Content:
        source: Content = None
        if like := self.models.problem.like:
            scene = model_scene(like)
            source = self._figures(scene).figure(scene.panels[0], "The source graph")
        return question(self.models, found.best if found else None, source, self.assumptions)

    def _figures(self, scene: Scene) -> Figures:
        self.drawn.append(Figures(scene, f"scene{len(self.drawn)}"))
        return self.drawn[-1]

    def _missing(self, unsolved: list[str]) -> tuple[str, ...]:
        undrawn = any(isinstance(figures.trouble, LimitReached) for figures in self.drawn)
        return (*unsolved, *["pictures"] * undrawn)

    def _html(self, answer: str, missing: tuple[str, ...], detail: Content, parts: dict[str, Content]) -> str:
        problem, heading = self.models.problem, answer[0].upper() + answer[1:]
        anchors = {name: name.split()[0].lower() + "-section" for name in parts}
        lacks = f"This report lacks {', '.join(missing)}."
        header = [
            tag("p", self.title, class_="title") if self.title else None,
            tag("h1", heading),
            tag(
                "p",
                f"{problem.setting}, on {several(len(problem.frame.variables), 'variable')}",
                class_="setting",
            ),
            detail,
            caution(tag("b", "Stopped early. "), lacks) if missing else None,
            tag("nav", (tag("a", name, href=f"#{anchor}") for name, anchor in anchors.items())),
        ]
        main = [tag("section", tag("h2", name), part, id=anchors[name]) for name, part in parts.items()]
        footer = tag("footer", f"Made by sepsolve {version('sepsolve')}.")
        strokes = [figures.definitions() for figures in self.drawn]
        return _document(self.title or heading, [tag("header", header), tag("main", main), footer, strokes])


def _document(title: str, body: Content) -> str:
    style, script = _asset("style", "report.css"), _asset("script", "report.js")
    digest = b64encode(sha256((script.text or "").encode()).digest()).decode()
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content=f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        ),
        tag("title", title),
        style,
    )
    return "<!DOCTYPE html>\n" + html_of(tag("html", head, tag("body", body, script), lang="en")) + "\n"


def _asset(element: str, name: str) -> Element:
    return tag(element, files("sepsolve.views.reporting").joinpath(name).read_text(encoding="utf-8"))
