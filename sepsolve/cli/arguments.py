"""What every command shares: --json, --timeout, --verbose, and how a GRAPH is given."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from sepsolve.cli.output import UNKNOWN, compact, note
from sepsolve.cli.watchdog import watchdog
from sepsolve.clock import time_limit
from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import read_text, source_name
from sepsolve.formats.reading import parse_model
from sepsolve.formats.sketch import Model
from sepsolve.graphs.graph import SEPARATIONS

Command = Callable[..., None]
_INLINE = re.compile(r"->|<-|[^-\s]\s*--\s*[^-\s]|[→←↔]|@-|_\|\|_|[⊥⟂⫫]|~|\{|\]\[")


def answering(function: Command) -> Command:
    """Adds the common options, passes `as_json`, and answers "unknown" if a limit is reached."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option(
        "--timeout", type=click.FloatRange(min=0), metavar="SECONDS", help="Answer 'unknown' after this long."
    )
    @click.option("--verbose", "-v", is_flag=True, help="Say which route is taken.")
    @wraps(function)
    def run(as_json: bool, timeout: float | None, verbose: bool, **arguments: Any) -> None:
        if verbose:
            import logging

            logging.getLogger("sepsolve").addHandler(logging.StreamHandler(sys.stderr))
            logging.getLogger("sepsolve").setLevel(logging.INFO)
        with watchdog(timeout, _unknown(LimitReached(), as_json)):
            try:
                with suppress(MemoryError), time_limit(timeout):
                    return function(as_json=as_json, **arguments)
                raise LimitReached("memory ran out")  # only here, as the error's traceback held the memory
            except LimitReached as limit:
                note(f"stopped early: {limit}")
                print(_unknown(limit, as_json))
                sys.exit(UNKNOWN)
            finally:
                sys.stdout.flush()  # watched too, as the reader may have stopped reading

    return run


def _unknown(limit: LimitReached, as_json: bool) -> str:
    if as_json:
        return compact({"answer": "unknown", "reason": str(limit), **limit.established})
    known = (f"{name.replace('_', ' ')} {value}" for name, value in limit.established.items())
    return "; ".join([f"unknown: {limit}", *known])


def one_format(as_json: bool, target: str | None, alike: str | None = "json") -> str | None:
    """The format that --json and --to ask for, if any. `alike` is the one that writes what --json does."""
    if as_json and target not in (None, alike):
        raise InputError(f"--json and --to {target} ask for two formats")
    return alike if as_json else target


def text_of(argument: str) -> tuple[str, str]:
    """The text that an argument holds or names, and what to call it in messages."""
    if argument == "-" or os.path.exists(argument):
        return read_text(argument), source_name(argument)
    is_path = re.fullmatch(r"\S*(/\S*|\.[A-Za-z]\w*)", argument) and not re.search(r"[<>]", argument)
    if _INLINE.search(argument) and not is_path:
        return argument, "the command line"
    raise InputError("no such file (and as inline text it holds no edge)", argument)


@dataclass(frozen=True)
class Reader:
    format: str | None
    lines: str | None

    def __call__(self, argument: str) -> Model:
        return parse_model(*text_of(argument), self.format, self.lines)


def reading(function: Command) -> Command:
    """Adds --from and --lines, and passes `read`, which turns a GRAPH argument into a graph or a pattern."""

    @click.option(
        "--from", "source_format", metavar="FORMAT", help="The format of the graph, if its file does not say."
    )
    @click.option(
        "--lines",
        type=click.Choice(["unknown", "undirected"]),
        help="Whether a line in the file is an arrow of unknown direction or a chain-graph edge.",
    )
    @wraps(function)
    def run(source_format: str | None, lines: str | None, **arguments: Any) -> None:
        function(read=Reader(source_format, lines), **arguments)

    return run


def separation_option(default: str | None = "d") -> Callable[[Command], Command]:
    explained = "The rule on cycles: d (the default) for linear models, sigma for nonlinear ones."
    return click.option(
        "--separation", type=click.Choice(SEPARATIONS, case_sensitive=False), default=default, help=explained
    )
