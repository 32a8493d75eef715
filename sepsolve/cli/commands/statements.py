import click

from sepsolve.cli.arguments import answering
from sepsolve.cli.data_options import DataFile, Judging, judging, with_data
from sepsolve.cli.output import compact
from sepsolve.views.findings import problem_lines, tested_json


@click.command()
@with_data(required=True)
@judging
@answering
def command(data: DataFile, judge: Judging, as_json: bool) -> None:
    """Test the data, and write the outcomes as a problem file."""
    from sepsolve.data.stating import tested

    loaded = data.load()
    tests = tested(loaded, *judge)
    lines = map(compact, map(tested_json, tests)) if as_json else problem_lines(loaded, tests)
    print("\n".join(lines))
