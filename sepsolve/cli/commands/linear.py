import csv
import sys
from functools import wraps
from typing import Any

import click

from sepsolve.cli.arguments import Command, Reader, answering, reading, text_of
from sepsolve.cli.output import NO, answer, compact, note
from sepsolve.clock import check_time
from sepsolve.formats.files import read_text, source_name
from sepsolve.formats.graph_json import to_json
from sepsolve.formats.reading import one_graph, parse_model
from sepsolve.formats.tables import inert
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_statement
from sepsolve.sem import latents, witnesses
from sepsolve.sem.model import LinearModel, has_values
from sepsolve.sem.systems import parse_system

seed_option = click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
fill_option = click.option(
    "--fill", metavar="VALUE", help='The value of each edge that has none: a number, or "random".'
)


@click.group()
def command() -> None:
    """Work with the numbers of a linear model.

    A MODEL is a GRAPH whose text may give values: "X -> Y = 1/2; X <-> Z = -.3; Y = 2". A variable's value is
    the variance of its error, by default 1.
    """


def _read(argument: str, read: Reader, fill: str | None, seed: int) -> LinearModel | Graph:
    """A model if there are values or a fill."""
    text, name = text_of(argument)
    if read.format in (None, "text") and has_values(text, name):
        return LinearModel(text, fill=fill, seed=seed, source=name)
    graph = one_graph(parse_model(text, name, read.format, read.lines))
    return graph if fill is None else LinearModel(graph, fill=fill, seed=seed)


def of_a_model(function: Command) -> Command:
    """Adds the argument MODEL with its options, and passes `model`."""

    @click.argument("model")
    @fill_option
    @seed_option
    @answering
    @reading
    @wraps(function)
    def run(model: str, fill: str | None, seed: int, read: Reader, **arguments: Any) -> None:
        found = _read(model, read, fill, seed)
        function(model=LinearModel(found) if isinstance(found, Graph) else found, **arguments)

    return run


@command.command()
@of_a_model
def covariance(model: LinearModel, as_json: bool) -> None:
    """Print the exact covariance matrix that a MODEL implies."""
    matrix = model.covariance()
    print(compact(matrix.to_json()) if as_json else matrix)


@command.command()
@of_a_model
@click.argument("statement")
def partial(model: LinearModel, statement: str, as_json: bool) -> None:
    """Print the partial correlations that a STATEMENT such as "A _||_ B | C" says are zero."""
    asked = parse_statement(statement, "the statement")
    matrix = model.covariance(asked.names()).over(asked.xs + asked.ys, asked.given)
    for x in asked.xs:
        for y in asked.ys:
            size, exact = matrix.partial_correlation(x, y), str(matrix[x, y])
            data = {
                "x": x,
                "y": y,
                "given": asked.given,
                "partial_correlation": size,
                "partial_covariance": exact,
            }
            text = f"{x}, {y}: partial correlation {size:.6g}, partial covariance {exact}"
            print(compact(data) if as_json else text)


@command.command()
@of_a_model
@click.argument("x")
@click.argument("y")
def treks(model: LinearModel, x: str, y: str, as_json: bool) -> None:
    """List the treks between X and Y in an acyclic MODEL. Their values add up to the covariance."""
    for walk, source, value in model.treks(x, y):
        print(
            compact({"walk": walk.steps, "source": source, "value": str(value)})
            if as_json
            else f"{walk}: {value}"
        )
    note(f"that is all; the covariance is {model.partial_covariance(x, y)}")


@command.command()
@click.option(
    "-n", "size", type=click.IntRange(min=0), default=100, show_default=True, help="How many cases."
)
@of_a_model
def simulate(model: LinearModel, size: int, as_json: bool) -> None:
    """Draw Gaussian cases from a MODEL, as CSV."""
    data, names = model.simulate(size, click.get_current_context().params["seed"]), model.graph.observed
    if not as_json:
        csv.writer(sys.stdout, lineterminator="\n").writerow(map(inert, names))
    for row in data:
        check_time()
        case = row.tolist()
        print(compact(dict(zip(names, case, strict=True))) if as_json else ",".join(map(repr, case)))


@command.command()
@click.argument("graph")
@click.argument("statement", required=False)
@click.option("--against", metavar="GRAPH", help="In place of a STATEMENT: a graph to tell from the first.")
@seed_option
@answering
@reading
def witness(
    graph: str, statement: str | None, against: str | None, seed: int, read: Reader, as_json: bool
) -> None:
    """Find parameters of a GRAPH that break a STATEMENT, or a matrix that tells two graphs apart.

    The exit code is 1 if there is none.
    """
    source = one_graph(read(graph))
    found: witnesses.Dependence | witnesses.Distinction | None
    if statement is not None and against is None:
        asked = parse_statement(statement, "the statement")
        found = witnesses.connecting_model(source, asked.xs, asked.ys, asked.given, seed)
        none = "separated: the partial correlation is zero whatever the parameters"
    elif against is not None and statement is None:
        found = witnesses.distinguishing_matrix(source, one_graph(read(against)), seed)
        none = "the separations are the same; whether the fit may differ, equivalent --covariance says"
    else:
        raise click.UsageError("give either a STATEMENT or --against")
    if found is None:
        answer(as_json, {"answer": "none", "reason": none}, none, NO)
    answer(as_json, {"answer": "found", **found.to_json()}, str(found))


@command.command("latents")
@click.argument("model")
@click.option("--keep", metavar="STATEMENT", help="Construct Latent Directed Graph, for this statement.")
@fill_option
@seed_option
@answering
@reading
def with_latents(
    model: str, keep: str | None, fill: str | None, seed: int, read: Reader, as_json: bool
) -> None:
    """Trade the correlated errors of a MODEL or a graph for latent variables.

    By default each correlated pair gets one, which keeps the separations but not the covariance.
    With --keep, the covariance is kept, and so is that one separation if the graph has it.
    """
    found = _read(model, read, fill, seed)
    if keep is None:
        if isinstance(found, LinearModel):
            note("note: the values are dropped, as a latent for each pair may not yield them; --keep does")
        found = latents.latent_for_each_pair(found if isinstance(found, Graph) else found.graph)
    else:
        asked = parse_statement(keep, "--keep")
        if len(asked.xs + asked.ys) > 2:
            raise click.UsageError("--keep takes a statement with one variable on each side")
        pair = asked.xs[0], asked.ys[0], asked.given
        if isinstance(found, Graph):
            found = latents.construct_latent_graph(found, *pair)
        else:
            found = latents.construct_latent_model(found, *pair)
    answer(as_json, to_json(found) if isinstance(found, Graph) else found.to_json(), "\n".join(found.lines()))


@command.command()
@click.argument("file")
@click.option("--values", is_flag=True, help="Print the model, with the numbers in the matrices.")
@answering
def system(file: str, values: bool, as_json: bool) -> None:
    """Print the graph of a simultaneous-equation or LISREL system whose matrices are in a JSON FILE."""
    found = parse_system(read_text(file), source_name(file))
    shown = found.model() if values else found
    answer(as_json, shown.to_json(), str(shown))
