import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import NO, answer
from sepsolve.errors import InputError
from sepsolve.language.reader import parse_formula
from sepsolve.logic.atoms import Independent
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
    source, asked = separations_of(read(graph)), parse_formula(statement, "the statement")
    if not isinstance(asked, Independent):
        raise InputError(f"expected one statement such as A _||_ B | C, not '{asked}'")
    walk, setting = (
        source.connection(asked.xs, asked.ys, asked.given, separation),
        graph_setting(source, separation),
    )
    if walk is None:
        answer(as_json, {"answer": "separated"}, f"separated ({setting})")
    answer(as_json, {"answer": "connected", "walk": walk.steps}, f"connected ({setting})\n{walk}", NO)
