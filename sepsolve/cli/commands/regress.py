import click

from sepsolve.cli.arguments import Reader, answering, reading
from sepsolve.cli.output import NO, YES, answer, compact, note
from sepsolve.formats.reading import one_graph
from sepsolve.graphs.edges import spell_all
from sepsolve.language.reader import parse_arrow, parse_names
from sepsolve.sem.regression import instruments, regress, regressors
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graph")
@click.argument("arrow")
@click.option("--on", metavar="NAMES", help="The regressors. The arrow's tail is always one of them.")
@click.option(
    "--list",
    "listed",
    type=click.Choice(["regressors", "instruments"]),
    help="List every minimal set of regressors that works, or the instruments.",
)
@answering
@reading
def command(graph: str, arrow: str, on: str | None, listed: str | None, read: Reader, as_json: bool) -> None:
    """Say whether a regression estimates the coefficient of an ARROW such as "X -> Y".

    Without --on, find regressors that work, or show that none do and look for an instrument.
    """
    source, (x, y) = one_graph(read(graph)), parse_arrow(arrow, "the arrow")
    setting = f"a linear model; {graph_setting(source, 'd')}"
    if listed is None:
        result = regress(source, x, y, None if on is None else parse_names(on, "--on"))
        verdict, *details = str(result).splitlines()
        text = "\n".join([f"{verdict} ({setting})", *details])
        answer(as_json, result.to_json(), text, YES if result else NO)
    if on is not None:
        raise click.UsageError("give either --on or --list")
    if listed == "regressors":
        lines = (compact({"on": some}) if as_json else spell_all(some) for some in regressors(source, x, y))
    else:
        lines = (compact(one._asdict()) if as_json else str(one) for one in instruments(source, x, y))
    total = 0
    for line in lines:
        total += 1
        print(line)
    note(f"{total} listed ({setting}); that is all")
    raise SystemExit(YES if total else NO)
