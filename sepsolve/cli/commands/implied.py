import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import compact, note
from sepsolve.questions import implied, separations_of
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graph")
@click.option("--all", "every", is_flag=True, help="Every separation of single variables.")
@separation_option()
@answering
@reading
def command(graph: str, every: bool, separation: str, read: Reader, as_json: bool) -> None:
    """List the independences that a GRAPH implies."""
    source, total = separations_of(read(graph)), 0
    for statement in implied(source, separation, all=every):
        total += 1
        print(
            compact({"x": statement.xs[0], "y": statement.ys[0], "given": statement.given})
            if as_json
            else statement
        )
    scope = (
        "that is all"
        if every or not total
        else "a selection, one for each separable pair; --all gives every one"
    )
    note(f"{total} listed ({graph_setting(source, separation)}); {scope}")
