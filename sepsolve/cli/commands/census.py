import click

from sepsolve.cli.arguments import answering, separation_option
from sepsolve.cli.long_runs import jobs_option, long_running
from sepsolve.cli.output import answer
from sepsolve.graphs.classes import CLASSES
from sepsolve.reasons import census
from sepsolve.views.classes import census_json, census_text


@click.command()
@click.argument("size", type=int, metavar="N")
@click.option("--class", "graph_class", default="dag", metavar="CLASS", help=", ".join(CLASSES) + ".")
@click.option("--not-in", metavar="CLASS", help="List the models that this class cannot express.")
@separation_option()
@jobs_option
@answering
@long_running
def command(size: int, graph_class: str, not_in: str | None, separation: str, as_json: bool) -> None:
    """Count the graphs of a class on N variables, and their independence models."""
    taken = census(size, graph_class, not_in, separation)
    answer(as_json, census_json(taken), census_text(taken))
