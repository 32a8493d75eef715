import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import answer
from sepsolve.cli.reasons import decision_json
from sepsolve.questions import separations_of
from sepsolve.reasons import classify
from sepsolve.views.classes import classification_text


@click.command()
@click.argument("graph")
@separation_option()
@answering
@reading
def command(graph: str, separation: str, read: Reader, as_json: bool) -> None:
    """For each class, find a graph equivalent to GRAPH, or the reason why none exists."""
    source = separations_of(read(graph))
    found = classify(source, separation)
    data = {name: decision_json(each) for name, each in found.items()}
    answer(as_json, data, classification_text(source, separation, found))
