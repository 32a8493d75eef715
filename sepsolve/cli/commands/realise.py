import click

from sepsolve.cli.arguments import Reader, answering, reading
from sepsolve.cli.output import CODE_OF, answer
from sepsolve.formats.reading import one_graph
from sepsolve.sem.realisation import realise


@click.command()
@click.argument("graph")
@click.argument("matrix")
@answering
@reading
def command(graph: str, matrix: str, read: Reader, as_json: bool) -> None:
    """Find parameters with which a GRAPH yields exactly the covariances in the file MATRIX.

    Without --timeout, the answer is "unknown" after a minute. To test a model on a sample, use fit.
    """
    result = realise(one_graph(read(graph)), matrix)
    answer(as_json, result.to_json(), str(result), CODE_OF[result.answer])
