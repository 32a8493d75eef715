import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.output import NO, answer
from sepsolve.questions import equivalent, separations_of
from sepsolve.views.results import graph_setting


@click.command()
@click.argument("graphs", nargs=2, metavar="GRAPH GRAPH")
@click.option("--plain", is_flag=True, help="Use the plain SAT encoding, with no theorem or shortcut.")
@separation_option()
@answering
@reading
def command(graphs: tuple[str, str], separation: str, plain: bool, read: Reader, as_json: bool) -> None:
    """Test two graphs for Markov equivalence."""
    pair = [separations_of(read(graph)) for graph in graphs]
    result = equivalent(pair[0], pair[1], separation, plain=plain)
    text = f"{result} ({'; '.join(dict.fromkeys(graph_setting(graph, separation) for graph in pair))})"
    if result.witness is None:
        answer(as_json, {"answer": "equivalent"}, text)
    answer(as_json, {"answer": "different", "witness": result.witness._asdict()}, text, NO)
