"""How data are given. Nothing heavy is imported until they are read."""

import csv
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from sepsolve.cli.arguments import Command
from sepsolve.errors import InputError

if TYPE_CHECKING:
    from sepsolve.data.independence import Data


class DataFile(NamedTuple):
    path: str
    columns: str | None
    sample_size: int | None
    test: str | None
    missing: str | None
    decimal: str | None

    def load(self, needed: Sequence[str] | None = None) -> "Data":
        """The columns that were asked for, or else those that are needed, or else all."""
        from sepsolve.data.loading import load

        listed = self.columns and [
            name.strip() for name in next(csv.reader([self.columns], skipinitialspace=True))
        ]
        return load(
            self.path,
            columns=listed or needed,
            sample_size=self.sample_size,
            test=self.test,
            missing=self.missing or "refuse",
            decimal=self.decimal,
        )


class Judging(NamedTuple):
    """How tests become lines."""

    alpha: float | None
    band: float | None
    weights: str | None
    max_given: int | None


def with_data(required: bool) -> Callable[[Command], Command]:
    """Adds --data with the options that say how to read it, and passes `data`: a `DataFile`, or None."""

    def decorate(function: Command) -> Command:
        @click.option(
            "--data",
            "path",
            metavar="FILE",
            required=required,
            help="A table of cases, or a covariance or correlation matrix.",
        )
        @click.option("--columns", metavar="NAMES", help="Use only these columns of the data: 'a, b, c'.")
        @click.option("--sample-size", type=int, metavar="N", help="For a matrix whose file gives none.")
        @click.option(
            "--test",
            type=click.Choice(["fisher-z", "g2"]),
            help="The default is g2 if every column holds labels or at most five whole numbers.",
        )
        @click.option(
            "--missing",
            type=click.Choice(["refuse", "drop"]),
            help="What to do with rows that lack a value; the default is to refuse them.",
        )
        @click.option(
            "--decimal", type=click.Choice([".", ","]), help="The decimal mark, if it is ambiguous."
        )
        @wraps(function)
        def run(**arguments: Any) -> None:
            data = DataFile(*map(arguments.pop, DataFile._fields))
            if data.path is None:
                refuse_given("needs --data", **data._asdict())
            function(data=None if data.path is None else data, **arguments)

        return run

    return decorate


alpha_option = click.option(
    "--alpha", type=float, metavar="LEVEL", help="A test with a p-value up to this finds a dependence."
)
max_given_option = click.option(
    "--max-given", type=click.IntRange(min=0), metavar="N", help="Make no test with more given variables."
)


def judging(function: Command) -> Command:
    """Adds the options that turn tests into lines, and passes `judge`."""

    @alpha_option
    @click.option(
        "--band", type=float, metavar="LEVEL", help="Leave open the p-values from alpha up to this."
    )
    @click.option(
        "--weights",
        type=click.Choice(["bic", "unit", "hard"]),
        help="The cost of breaking a test: bic by default, hard with --alpha or --band.",
    )
    @max_given_option
    @wraps(function)
    def run(**arguments: Any) -> None:
        function(judge=Judging(*map(arguments.pop, Judging._fields)), **arguments)

    return run


def refuse_given(why: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name.replace('_', '-')} {why}")
