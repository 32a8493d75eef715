"""One offline file about a set of graphs."""

from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from xml.etree.ElementTree import Element

from sepsolve.clock import time_left, time_limit
from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import PathLike, written
from sepsolve.models import Models
from sepsolve.search.answers import Conflict
from sepsolve.views.drawing.scene import Scene
from sepsolve.views.drawing.scenes import model_scene, summary_panel
from sepsolve.views.markup import Content, html_of, tag
from sepsolve.views.reporting import sections
from sepsolve.views.reporting.figures import Figures
from sepsolve.views.reporting.findings import Findings, survey
from sepsolve.views.reporting.gallery import Gallery
from sepsolve.views.reporting.question import question
from sepsolve.views.reporting.wording import caution, how_many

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
    gallery: int = GALLERY,
    seed: int = 0,
    timeout: float | None = None,
) -> Report:
    """A page about the set with up to `gallery` of its graphs, saved at `path` if that is given.

    Past `timeout`, the page holds what was learned and says what was not. `LimitReached` is raised only if
    it is still unknown whether the set has any graph.
    """
    if not 1 <= gallery <= LARGEST_GALLERY:
        raise InputError(f"a gallery holds from 1 to {LARGEST_GALLERY:,} graphs, not {gallery:,}")
    with time_limit(timeout):
        with time_limit(SOLVING * time_left()):
            found = survey(models, gallery, seed)
        page = _Page(models)
        made = (
            page.of_conflict(found, title)
            if isinstance(found, Conflict)
            else page.of_graphs(found, title, seed)
        )
    if path is not None:
        with written(path) as stream:
            stream.write(made.html)
    return made


class _Page:
    def __init__(self, models: Models) -> None:
        self.models, self.problem = models, models.problem
        self.drawn: list[Figures] = []

    def of_graphs(self, found: Findings, title: str | None, seed: int) -> Report:
        gallery = Gallery(found, seed)
        panels = [summary_panel(found.summary)] if found.summary else []
        figures = self._figures(Scene(self.problem.frame, (*panels, *gallery.panels)))
        parts: dict[str, Content] = {
            "Question": self._question(found),
            "Summary": sections.summary_picture(found.summary, figures),
            "Pairs": sections.pair_tables(found.summary) if found.summary else None,
            "Gallery": gallery.section(figures),
        }
        verdict = how_many(found, "optimal graph" if self.problem.soft else "graph")
        verdict += f", at a cost of {found.best.cost:.10g}" if found.best else ""
        missing = self._missing(found.missing)
        html = self._html(title, verdict, missing, sections.exact_count(found), parts)
        return Report(html, found.count, len(found.graphs), missing)

    def of_conflict(self, conflict: Conflict, title: str | None) -> Report:
        parts = {"Question": self._question(None), "Why there is none": sections.clash(conflict)}
        missing = self._missing([])
        return Report(self._html(title, "no graph exists", missing, None, parts), 0, 0, missing)

    def _question(self, found: Findings | None) -> Content:
        source: Content = None
        if self.problem.like:
            scene = model_scene(self.problem.like)
            source = self._figures(scene).figure(scene.panels[0], "The source graph")
        return question(self.problem, self.models._sparsest, found.best if found else None, source)

    def _figures(self, scene: Scene) -> Figures:
        self.drawn.append(Figures(scene, f"scene{len(self.drawn)}"))
        return self.drawn[-1]

    def _missing(self, unsolved: list[str]) -> tuple[str, ...]:
        undrawn = any(isinstance(figures.trouble, LimitReached) for figures in self.drawn)
        return (*unsolved, *["pictures"] * undrawn)

    def _html(
        self,
        title: str | None,
        verdict: str,
        missing: tuple[str, ...],
        detail: Content,
        parts: dict[str, Content],
    ) -> str:
        verdict = verdict[0].upper() + verdict[1:]
        present = {
            name: (name.split()[0].lower() + "-section", part)
            for name, part in parts.items()
            if part is not None
        }
        header = tag(
            "header",
            tag("p", title, class_="title") if title else None,
            tag("h1", verdict),
            tag(
                "p",
                f"{self.problem.setting}, on {len(self.problem.frame.variables):,} variables",
                class_="setting",
            ),
            detail,
            caution(tag("b", "Stopped early. "), f"This report lacks {', '.join(missing)}.")
            if missing
            else None,
            tag("nav", (tag("a", name, href=f"#{key}") for name, (key, _) in present.items())),
        )
        main = tag(
            "main", (tag("section", tag("h2", name), part, id=key) for name, (key, part) in present.items())
        )
        footer = tag("footer", f"Made by sepsolve {version('sepsolve')}.")
        return _document(
            title or verdict, [header, main, footer, [figures.definitions() for figures in self.drawn]]
        )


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
