import sys
from itertools import islice
from pathlib import Path

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.listing import out_option, to_option, write_graphs
from sepsolve.cli.long_runs import long_running
from sepsolve.cli.output import note
from sepsolve.cli.sets import over_a_set
from sepsolve.clock import time_limit
from sepsolve.errors import LimitReached
from sepsolve.models import Models
from sepsolve.views.remarks import set_remark

SECONDS_TO_LOOK_AHEAD = 2


@click.command()
@click.option(
    "--limit", type=click.IntRange(0, sys.maxsize), metavar="N", help="Stop after this many graphs."
)
@click.option("--classes", is_flag=True, help="One graph for each Markov equivalence class.")
@to_option
@out_option
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    help="Write the list to this file, whole or not at all; as JSON or DOT if its extension says so.",
)
@answering
@over_a_set
@long_running
def command(
    models: Models,
    limit: int | None,
    classes: bool,
    target: str | None,
    out: Path | None,
    output: str | None,
    as_json: bool,
) -> None:
    """List every graph, one a line."""
    remark = set_remark(models.problem)  # there may be no time left for it at the end
    graphs = models.classes() if classes else iter(models)
    total = write_graphs(islice(graphs, limit), as_json, target, out, output)
    sys.stdout.flush()
    try:
        with time_limit(SECONDS_TO_LOOK_AHEAD):
            ending = "stopped early at --limit, and there are more" if next(graphs, None) else "that is all"
    except LimitReached:
        ending = "stopped early at --limit, and there may be more"
    note(f"{total} listed in {models.problem.setting}; {ending}", *remark)
