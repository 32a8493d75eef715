import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.long_runs import long_running
from sepsolve.cli.output import compact, note
from sepsolve.cli.sets import over_a_set
from sepsolve.models import Models
from sepsolve.views.remarks import set_remark
from sepsolve.views.summaries import ancestor_rows, pair_rows, summary_json
from sepsolve.views.tables import print_table


@click.command()
@click.option("--edges-only", is_flag=True, help="Leave out adjacencies, end marks and ancestors.")
@answering
@over_a_set
@long_running
def command(models: Models, edges_only: bool, as_json: bool) -> None:
    """Show what holds in every graph, in some, and in none."""
    summary = models.summary(edges_only=edges_only)
    if as_json:
        print(compact(summary_json(summary)))
        return
    print(f"summary ({summary.setting}): o marks an end that varies; what is not shown never holds")
    print_table(["link", "present", "as"], pair_rows(summary))
    if summary.ancestors and (rows := [*ancestor_rows(summary.ancestors)]):
        print()
        print_table(["variable", "always an ancestor of", "sometimes of"], rows)
    note(*set_remark(models.problem))
