"""The parts of a report that give its findings."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sepsolve.proofs.argument import Argument
from sepsolve.search.answers import Conflict
from sepsolve.search.summary import Summary
from sepsolve.views.drawing.scenes import summary_key, summary_panel
from sepsolve.views.markup import Content, table, tag
from sepsolve.views.reporting.figures import Figures
from sepsolve.views.reporting.survey import Findings
from sepsolve.views.reporting.wording import EXACT_BELOW, caution, folded, listing, placed
from sepsolve.views.summaries import ancestor_rows, pair_rows

OPEN_ROWS = 40


def exact_count(found: Findings) -> Content:
    if found.count is None or found.count < EXACT_BELOW:
        return None
    return folded("Show the exact count", tag("code", str(Decimal(found.count))))


def summary_picture(summary: Summary | None, figures: Figures) -> Content:
    if summary is None:
        return caution("What holds in all the graphs is unknown: the time limit was reached.")
    key = "".join(f"{sign.capitalize()}. " for sign in summary_key(summary))
    caption = f"{key}A pair that is not joined here is joined in no graph."
    return figures.figure(summary_panel(summary), "The summary of all the graphs", caption)


def pair_tables(summary: Summary) -> Iterator[Content]:
    yield tag(
        "p", "These hold over all the graphs. An o marks an end that varies. What is not listed never holds."
    )
    pairs = [(tag("code", link), present, tag("code", edges)) for link, present, edges in pair_rows(summary)]
    links = _table(["Link", "Present", "As"], pairs)
    yield links if len(pairs) <= OPEN_ROWS else folded(f"Show the {len(pairs):,} links", links)
    if summary.ancestors:
        rows = [[tag("code", cell) for cell in row] for row in ancestor_rows(summary.ancestors)]
        yield folded(
            "Show the ancestors", _table(["Variable", "Always an ancestor of", "Sometimes of"], rows)
        )


def _table(headings: Sequence[str], rows: Sequence[Sequence[Content]]) -> Content:
    return tag("div", table(headings, rows), class_="scroll") if rows else "There are none."


def clash(conflict: Conflict, argument: Argument | None) -> Iterator[Content]:
    yield tag("p", f"No graph of {conflict.problem.setting} meets these lines together. None can be dropped.")
    yield listing([f"L{number:<3} {line}" for number, line in enumerate(placed(conflict.lines), 1)])
    if argument:
        steps = (tag("li", str(step), style=f"--depth:{step.depth}") for step in argument.steps)
        yield tag("h3", "The argument"), tag("ol", steps, id="argument")
