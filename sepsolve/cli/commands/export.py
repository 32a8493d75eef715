import sys
from contextlib import nullcontext

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.sets import over_a_set
from sepsolve.encode.export import dimacs, smtlib
from sepsolve.formats.files import written
from sepsolve.models import Models
from sepsolve.search.whole import whole_encoding

WRITERS = {"dimacs": dimacs, "smtlib": smtlib}


@click.command()
@click.option(
    "--to", "target", type=click.Choice([*WRITERS]), help="By default smtlib for a .smt2 file, else dimacs."
)
@click.option("--output", "-o", metavar="FILE", help="Write here, not to stdout.")
@answering
@over_a_set
def command(models: Models, target: str | None, output: str | None, as_json: bool) -> None:
    """Write the problem as a formula for other solvers."""
    with models.route() as route:
        encoding = whole_encoding(route.problem)
    writer = WRITERS[target or ("smtlib" if output and output.endswith(".smt2") else "dimacs")]
    with written(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(writer(encoding))
