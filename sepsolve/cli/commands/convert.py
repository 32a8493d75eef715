import sys
from pathlib import Path

import click

from sepsolve.cli.arguments import Reader, answering, one_format, reading
from sepsolve.cli.output import answer
from sepsolve.formats.catalogue import WRITABLE
from sepsolve.formats.files import written
from sepsolve.formats.graph_json import to_json
from sepsolve.formats.writing import usual_format, write


@click.command(epilog="Example: sepsolve convert model.lav --to dagitty -o model.dagitty")
@click.argument("graph")
@click.option("--to", "target", metavar="FORMAT", help=", ".join(WRITABLE) + ".")
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write to this file.")
@answering
@reading
def command(graph: str, target: str | None, output: Path | None, read: Reader, as_json: bool) -> None:
    """Write a GRAPH, a pattern or a PAG in another format."""
    target = one_format(as_json, target)
    model = read(graph)
    if as_json and not output:
        answer(as_json, to_json(model), "")
    text = write(model, target or usual_format(model, output))
    if output:
        with written(output) as stream:
            stream.write(text)
    else:
        sys.stdout.write(text)
