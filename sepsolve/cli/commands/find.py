import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.output import answer
from sepsolve.cli.sets import answer_impossible, over_a_set
from sepsolve.formats.graph_json import to_json
from sepsolve.models import Models
from sepsolve.search.answers import Conflict


@click.command()
@answering
@over_a_set
def command(models: Models, as_json: bool) -> None:
    """Find one graph, or the reason why none exists."""
    found = models.decide()
    if isinstance(found, Conflict):
        answer_impossible(as_json, found)
    answer(
        as_json, {"answer": "found", "graph": to_json(found)}, f"found ({models.problem.setting})\n{found}"
    )
