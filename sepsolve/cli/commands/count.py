import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.long_runs import long_running
from sepsolve.cli.output import note
from sepsolve.cli.sets import over_a_set
from sepsolve.models import Models
from sepsolve.views.remarks import set_remark


@click.command()
@click.option("--classes", is_flag=True, help="Count Markov equivalence classes.")
@answering
@over_a_set
@long_running
def command(models: Models, classes: bool, as_json: bool) -> None:
    """Count the graphs, exactly."""
    total = sum(1 for _ in models.classes()) if classes else models.count()
    remark = [] if as_json else set_remark(models.problem)
    print(total, flush=True)
    if not as_json:
        counted = f"{'equivalence classes' if classes else 'graphs'} in {models.problem.setting}"
        if total:
            note(counted, *remark)
        else:
            note(f"{counted}; 'sepsolve find' gives the reason")
