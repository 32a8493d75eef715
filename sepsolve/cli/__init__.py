"""Arguments in, results out."""

import atexit
import gc
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from sepsolve.cli.output import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, note
from sepsolve.errors import InputError, Note


class _Commands(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"sepsolve.cli.commands.{name}").command
        command.name = name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings(action="default", category=Note):
                warnings.showwarning = lambda message, *_, **__: note(f"note: {message}")
                try:
                    return super().invoke(ctx)
                finally:
                    sys.stdout.flush()
        except InputError as error:
            note(f"error: {error}")
            sys.exit(BAD_INPUT)
        except KeyboardInterrupt:
            note("interrupted: the answer is unknown, and any output is incomplete")
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            sys.exit(PIPE_CLOSED)
        except OSError as error:
            note(f"error: {error.strerror or error}; the output is incomplete")
            _drop_output()
            sys.exit(BAD_INPUT)


def _drop_output() -> None:
    """Python would otherwise try the failed write again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="sepsolve")
def sepsolve() -> None:
    """Exact reasoning about graphical models.

    Exit codes: 0 yes or done, 1 no, 2 bad input, 3 unknown (a limit was reached), 130 interrupted.
    """


def main() -> None:
    sys.set_int_max_str_digits(0)  # counts are exact, however long
    gc.set_threshold(200_000, 30, 100)  # large problems are many small objects, none of them garbage
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    endings: list[SystemExit] = []
    atexit.register(_leave, endings)  # first, so that it runs after the libraries have cleaned up
    try:
        sepsolve(prog_name="sepsolve")
    except SystemExit as ending:
        endings.append(ending)
        raise


def _leave(endings: list[SystemExit]) -> None:
    """Freeing a large search object by object can take seconds. The ending's traceback puts that off."""
    if endings and isinstance(code := endings[0].code, int):
        if processes := sys.modules.get("sepsolve.parallel.processes"):
            processes.end_tracker()
        with suppress(OSError):  # Python's own way out then reports the lost output
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(code)
