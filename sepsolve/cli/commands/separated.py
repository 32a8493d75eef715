import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import NO, answer
from sepsolve.language.reader import parse_statement
from sepsolve.questions import separations_of
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graph")
@click.argument("statement")
@separation_option()
@answering
@reading
def command(graph: str, statement: str, separation: str, read: Reader, as_json: bool) -> None:
    """Test a STATEMENT such as "A _||_ B | C" in a GRAPH."""
    source, asked = separations_of(read(graph)), parse_statement(statement, "the statement")
    walk, setting = (
        source.connection(asked.xs, asked.ys, asked.given, separation),
        graph_setting(source, separation),
    )
    if walk is None:
        answer(as_json, {"answer": "separated"}, f"separated ({setting})")
    answer(as_json, {"answer": "connected", "walk": walk.steps}, f"connected ({setting})\n{walk}", NO)
