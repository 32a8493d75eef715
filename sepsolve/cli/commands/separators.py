import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import NO, answer, compact, note
from sepsolve.graphs.edges import spell_all
from sepsolve.questions import minimal_separators, minimum_separator, separations_of
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graph")
@click.argument("x")
@click.argument("y")
@click.option("--minimum", is_flag=True, help="Only one, with the fewest variables.")
@separation_option()
@answering
@reading
def command(graph: str, x: str, y: str, minimum: bool, separation: str, read: Reader, as_json: bool) -> None:
    """List the minimal sets that separate the variables X and Y."""
    source = separations_of(read(graph))
    setting = graph_setting(source, separation)
    source.check_observed([x, y])
    anterior = set(source.anterior([x, y, *source.selected])) - {x, y}
    if walk := source.connection(x, y, [v for v in source.observed if v in anterior], separation):
        text = (
            f"inseparable ({setting}): connected even given every observed variable anterior to them\n{walk}"
        )
        answer(as_json, {"answer": "inseparable", "walk": walk.steps}, text, NO)
    found = (
        [minimum_separator(source, x, y, separation) or ()]
        if minimum
        else minimal_separators(source, x, y, separation)
    )
    for given in found:
        print(compact({"x": x, "y": y, "given": given}) if as_json else "{" + spell_all(given) + "}")
    note(f"{'a minimum separator' if minimum else 'every minimal separator'} ({setting})")
