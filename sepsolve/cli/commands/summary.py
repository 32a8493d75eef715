import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.long_runs import long_running
from sepsolve.cli.output import compact, note
from sepsolve.cli.sets import over_a_set
from sepsolve.errors import LimitReached
from sepsolve.models import Models
from sepsolve.search.ancestry import Ancestry
from sepsolve.search.summary import Summary, Verdict
from sepsolve.views.remarks import set_remark
from sepsolve.views.summaries import ancestor_rows, pair_rows, summary_json
from sepsolve.views.tables import print_table

ANCESTOR_HEADINGS = "variable", "always an ancestor of", "sometimes of"
MOST_TABLED = 100_000  # pairs; with more, the rows are printed as they are worked out


@click.command()
@click.option("--edges-only", is_flag=True, help="Leave out adjacencies, end marks and ancestors.")
@answering
@over_a_set
@long_running
def command(models: Models, edges_only: bool, as_json: bool) -> None:
    """Show what holds in every graph, in some, and in none."""
    summary = models.summary(edges_only=edges_only)
    if as_json:
        _print_json(summary)
        return
    print(f"summary ({summary.setting}): o marks an end that varies; what is not shown never holds")
    print_table(["link", "present", "as"], pair_rows(summary))
    if isinstance(ancestors := summary.ancestors, Ancestry) and ancestors.size > MOST_TABLED:
        print()
        for row in chain([ANCESTOR_HEADINGS], ancestor_rows(ancestors)):
            print("{:8}  {:40}  {}".format(*row).rstrip())
    elif ancestors and (rows := [*ancestor_rows(ancestors)]):
        print()
        print_table(ANCESTOR_HEADINGS, rows)
    note(*set_remark(models.problem))


def _print_json(summary: Summary) -> None:
    if not isinstance(ancestors := summary.ancestors, Ancestry):
        print(compact(summary_json(summary)))
        return
    print(compact(summary_json(replace(summary, ancestors=None))).removesuffix("}"), end="")
    try:
        sys.stdout.writelines(_json_pairs(',"ancestors":{"always":', ancestors, "always"))
        sys.stdout.writelines(_json_pairs(',"sometimes":', ancestors, "sometimes"))
    except LimitReached:
        print()  # the object stays open, so that it cannot pass for a whole one
        raise
    print("}}")


def _json_pairs(key: str, ancestors: Ancestry, verdict: Verdict) -> Iterator[str]:
    yield key + "["
    comma = ""
    for a, below in ancestors.rows(verdict, compact):
        if below:
            yield f"{comma}[{a}," + f"],[{a},".join(below) + "]"
            comma = ","
    yield "]"
