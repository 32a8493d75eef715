import sys
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from sepsolve.cli.arguments import Command, Reader, answering
from sepsolve.cli.output import compact
from sepsolve.cli.sets import over_a_set
from sepsolve.errors import InputError
from sepsolve.formats.sketch import Model
from sepsolve.views.pictures import MEDIA_TYPES, draw

_OWN = ("output", "target", "walk", "as_json")
_FOR_A_GRAPH = (*_OWN, "problems", "separation", "source_format", "lines", "timeout", "verbose")


def _one_graph(arguments: dict[str, Any]) -> Model | None:
    """None if the arguments give a set: by an option of sets, or as a .sep file of statements."""
    context, names = click.get_current_context(), arguments["problems"]
    given = {name for name in context.params if context.get_parameter_source(name) != ParameterSource.DEFAULT}
    if len(names) != 1 or not given.issubset(_FOR_A_GRAPH):
        return None
    try:
        return Reader(arguments["source_format"], arguments["lines"])(names[0])
    except InputError:
        if names[0].endswith(".sep"):
            return None
        raise


def _over_a_graph_or_a_set(function: Command) -> Command:
    over_set = over_a_set(function)

    @wraps(over_set)
    def run(summary: bool, **arguments: Any) -> None:
        if summary or (graph := _one_graph(arguments)) is None:
            over_set(**arguments)
        else:
            own = {name: arguments[name] for name in _OWN}
            function(graph, separation=arguments["separation"] or "d", **own)

    return run


@click.command()
@click.option(
    "--output", "-o", metavar="FILE", help="Write here, not to stdout. The extension gives the format."
)
@click.option(
    "--to", "target", type=click.Choice([*MEDIA_TYPES]), help="The format, if no extension gives it."
)
@click.option(
    "--walk", metavar="STATEMENT", help='Show a walk that refutes a statement such as "A _||_ B | C".'
)
@click.option(
    "--summary", is_flag=True, help="Read the argument as a problem or pattern, and draw its summary."
)
@answering
@_over_a_graph_or_a_set
def command(
    models: object,
    output: str | None,
    target: str | None,
    walk: str | None,
    as_json: bool,
    separation: str = "d",
) -> None:
    """Draw a graph, a pattern, or the summary of a set, as SVG, PNG or PDF.

    \b
    Examples:
      sepsolve draw model.dagitty -o model.svg
      sepsolve draw model.dagitty --walk "A _||_ B | C" -o walk.png
      sepsolve draw --like model.dagitty --class mag -o summary.pdf
    """
    if output is None and (as_json or (target not in (None, "svg") and sys.stdout.isatty())):
        raise InputError("name a file for the picture with -o")
    picture = draw(models, output, format=target, walk=walk, separation=separation)
    if output is None:
        sys.stdout.buffer.write(picture.data)
    elif as_json:
        print(compact({"answer": "written", "picture": output}))
