import click

from sepsolve.cli.arguments import Reader, answering, reading, separation_option
from sepsolve.cli.data_options import DataFile, with_data
from sepsolve.cli.output import compact
from sepsolve.questions import separations_of
from sepsolve.views.findings import fit_json, implied_rows, score_text
from sepsolve.views.results import graph_setting
from sepsolve.views.tables import print_table


@click.command()
@click.argument("graph")
@click.option("--all", "every", is_flag=True, help="Test every separation of single variables.")
@with_data(required=True)
@separation_option()
@answering
@reading
def command(graph: str, data: DataFile, every: bool, separation: str, read: Reader, as_json: bool) -> None:
    """Test what a GRAPH implies against data, and fit its linear model."""
    from sepsolve.data.fitting import fit

    source = separations_of(read(graph))
    loaded = data.load(source.observed)
    found = fit(source, loaded, separation=separation, all=every)
    if as_json:
        print(compact(fit_json(found)))
        return
    print(f"fit ({graph_setting(source, separation)}; {loaded.method}, {loaded.sample_size:,} cases)")
    print(score_text(found.score) if found.score else f"no chi-square: {found.no_score}")
    if found.tests:
        print_table(["implied", "p", "adjusted (Holm)"], implied_rows(found))
    else:
        print("the graph implies no independence")
