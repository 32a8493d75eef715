from collections.abc import Iterable

import click

from sepsolve.cli.arguments import Reader, answering, reading
from sepsolve.cli.output import answer, compact
from sepsolve.formats.graph_json import to_json
from sepsolve.formats.reading import one_graph
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_names
from sepsolve.logic.atoms import Independent
from sepsolve.sem.structure import Structure, braced

SETS = {"anterior-sets": Structure.anterior_sets, "irreducibles": Structure.join_irreducibles}
GRAPHS = {"chain-graph": Structure.chain_graph, "transitive-dag": Structure.transitive_dag}
PARTS = ["components", *SETS, "moral", "factorisation", "latex", "statements", "all-statements", *GRAPHS]


@click.command()
@click.argument("graph", required=False)
@click.option(
    "--show", type=click.Choice(PARTS), metavar="PART", default=PARTS[0], help=", ".join(PARTS) + "."
)
@click.option("--within", metavar="NAMES", help="Keep to the smallest anterior set that holds these.")
@click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="NAMES",
    help="In place of a GRAPH: the sets that generate a lattice.",
)
@answering
@reading
def command(
    graph: str | None, show: str, within: str | None, sets: tuple[str, ...], read: Reader, as_json: bool
) -> None:
    """Show the components, anterior sets, moral graph or factorisation of a reciprocal GRAPH."""
    if (graph is None) == (not sets):
        raise click.UsageError("give either a GRAPH or the sets of a lattice")
    if graph is None:
        structure = Structure.of_lattice(parse_names(some, "--set") for some in sets)
    else:
        structure = Structure(one_graph(read(graph)))
    if within is not None:
        structure = structure.within(parse_names(within, "--within"))
    if show in SETS:
        for some in SETS[show](structure):
            print(compact(some) if as_json else braced(some))
    elif show.endswith("statements"):
        _print_statements(structure.lattice_statements(all=show == "all-statements"), as_json)
    elif show in GRAPHS or show == "moral":
        _print_graph(structure.moral_graph() if show == "moral" else GRAPHS[show](structure), as_json)
    elif show == "components":
        answer(as_json, structure.to_json(), str(structure))
    else:
        product = structure.factorisation()
        answer(as_json, product.to_json(), product.latex() if show == "latex" else str(product))


def _print_statements(statements: Iterable[Independent], as_json: bool) -> None:
    for one in statements:
        print(compact({"xs": one.xs, "ys": one.ys, "given": one.given}) if as_json else one)


def _print_graph(graph: Graph, as_json: bool) -> None:
    answer(as_json, to_json(graph), "\n".join(graph.lines()))
