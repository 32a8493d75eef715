from pathlib import Path

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.listing import out_option, to_option, write_graphs
from sepsolve.cli.output import note
from sepsolve.cli.sets import over_a_set
from sepsolve.models import Models
from sepsolve.views.remarks import set_remark


@click.command()
@click.option(
    "-n", "size", type=click.IntRange(0, 10_000_000), default=1, metavar="N", help="How many to draw."
)
@click.option("--seed", type=int, default=0, show_default=True)
@to_option
@out_option
@answering
@over_a_set
def command(
    models: Models, size: int, seed: int, target: str | None, out: Path | None, as_json: bool
) -> None:
    """Draw graphs uniformly at random, with replacement."""
    total = write_graphs(models.sample(size, seed), as_json, target, out)
    note(f"{total} drawn from {models.problem.setting}, with seed {seed}", *set_remark(models.problem))
