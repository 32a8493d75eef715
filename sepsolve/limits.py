"""Sizes past which input is refused. Each lies well above real use."""

from collections.abc import Sized

from sepsolve.errors import InputError

GRAPH_VARIABLES = 200_000
SOLVER_VARIABLES = 5_000
ANCESTRY_VARIABLES = 50_000  # for the theorems that keep a bit for each pair
FILE_BYTES = 100_000_000
LINE_CHARACTERS = 5_000_000
NESTING = 100
DATA_VARIABLES = 5_000
TESTS_ON_DATA = 1_000_000
SIMULATED_NUMBERS = 200_000_000
PICTURE_VARIABLES = 3_000
PICTURE_PAIRS = 10_000


def check_variables(so_far: Sized, of_a_set: bool = False) -> None:
    """Readers call this as they go, so that a file far past the limit is not read to its end."""
    if len(so_far) > (limit := SOLVER_VARIABLES if of_a_set else GRAPH_VARIABLES):
        raise InputError(f"there are more variables than the limit of {limit:,}")


def check_size(variables: Sized, limit: int, job: str) -> None:
    if len(variables) > limit:
        raise InputError(f"{len(variables):,} variables; the limit for {job} is {limit:,}")


def check_for_solver(variables: Sized) -> None:
    check_size(variables, SOLVER_VARIABLES, "a question that needs the solver")


def check_line(text: str, source: str | None = None, number: int | None = None) -> None:
    if len(text) > LINE_CHARACTERS:
        cause = f"the line is longer than the limit of {LINE_CHARACTERS:,} characters"
        raise InputError(cause, source, number)
