from collections.abc import Iterator

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.data_options import DataFile, Judging
from sepsolve.cli.output import UNKNOWN, answer
from sepsolve.cli.sets import over_a_set
from sepsolve.models import Models
from sepsolve.views.reporting.page import GALLERY, LARGEST_GALLERY, report
from sepsolve.views.reporting.wording import file_name, several


def _on_data(models: Models) -> Iterator[str]:
    """A set does not remember that it came from data, and a reviewer must be told."""
    given = click.get_current_context().params
    if given["path"] is None:
        return
    names = (name for name in (*DataFile._fields[1:], *Judging._fields, "search") if given[name] is not None)
    options = (
        " ".join(f"--{name.replace('_', '-')} {given[name]}" for name in names) or "the default settings"
    )
    yield f"The answer rests on the data in {file_name(given['path'])}, with {options}. Tests can err."
    if models.problem.like and given["like"] is None:
        yield "The source graph was found by a search in the data, and is not proved to fit them best."


@click.command()
@click.option("--output", "-o", required=True, metavar="FILE", help="The HTML file to write.")
@click.option("--title", metavar="TEXT", help="A title for the page.")
@click.option(
    "--gallery",
    type=click.IntRange(1, LARGEST_GALLERY),
    default=GALLERY,
    show_default=True,
    metavar="N",
    help="Show at most this many graphs.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="For a gallery that is a sample.")
@answering
@over_a_set
def command(models: Models, output: str, title: str | None, gallery: int, seed: int, as_json: bool) -> None:
    """Write one offline page about a set, for a co-author or a reviewer.

    \b
    Example:
      sepsolve report --like model.lav --class mag -o report.html
    """
    made = report(models, output, title=title, assumptions=[*_on_data(models)], gallery=gallery, seed=seed)
    data = {"report": output, "count": made.count, "shown": made.shown}
    count = "an unknown number of graphs" if made.count is None else several(made.count, "graph")
    text = f"wrote {output}: {count} ({models.problem.setting}), {made.shown:,} shown"
    if made.missing:
        text += f"; stopped early, so it lacks {', '.join(made.missing)}"
        answer(as_json, {"answer": "unknown", **data, "missing": made.missing}, text, UNKNOWN)
    answer(as_json, {"answer": "written", **data}, text)
