"""--scheduler and --checkpoint, and what they and --jobs set up."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from sepsolve.cli.arguments import Command
from sepsolve.clock import time_left
from sepsolve.errors import InputError
from sepsolve.parallel.jobs import sharing

if TYPE_CHECKING:
    from concurrent.futures import Executor

SECONDS_TO_CONNECT = 10
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    default=1,
    metavar="N",
    expose_value=False,
    callback=lambda context, _, jobs: context.meta.update(jobs=jobs),
    help="Processes for count, list, summary and census.",
)
# Options that shape the answer, beyond the set itself.
_OF_THE_QUESTION = (
    "sparsest",
    "within",
    "plain",
    "classes",
    "edges_only",
    "limit",
    "target",
    "as_json",
    "size",
    "graph_class",
    "not_in",
    "separation",
)


def long_running(function: Command) -> Command:
    """Runs the command in parts, if asked to. Goes below `over_a_set` or `jobs_option`."""

    @click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    @click.option(
        "--checkpoint", metavar="FILE", help="Record progress here; the same command resumes from it."
    )
    @wraps(function)
    def run(scheduler: str | None, checkpoint: str | None, **arguments: Any) -> None:
        context = click.get_current_context()
        with ExitStack() as stack:
            record, executor, workers = None, None, context.meta["jobs"]
            if checkpoint:
                from sepsolve.parallel.checkpoint import Checkpoint

                question = [context.command.name, *map(context.params.get, _OF_THE_QUESTION)]
                about = arguments["models"].problem.identity() if "models" in arguments else ""
                record = stack.enter_context(Checkpoint(checkpoint, f"{question}\n{about}"))
            if scheduler:
                executor, workers = stack.enter_context(_cluster(scheduler))
            elif workers > 1:
                from sepsolve.parallel.processes import Processes

                executor = stack.enter_context(Processes(workers))
            with sharing(executor, workers=workers, checkpoint=record):
                function(**arguments)

    return run


@contextmanager
def _cluster(address: str) -> Iterator[tuple["Executor", int]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: in the checkout, run pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=max(0.1, min(SECONDS_TO_CONNECT, time_left())), set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers there ({error})", address) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise InputError("the Dask scheduler has no workers", address)
        yield client.get_executor(pure=False), threads
