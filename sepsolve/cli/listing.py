"""Writing many graphs: to stdout, or to a folder."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import written
from sepsolve.formats.writing import extension, write
from sepsolve.graphs.graph import Graph
from sepsolve.views.results import graph_lines

to_option = click.option("--to", "target", metavar="FORMAT", help="Write each graph in this format.")
out_option = click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write a file for each graph into this new or empty folder.",
)


def write_graphs(graphs: Iterable[Graph], as_json: bool, target: str | None, out: Path | None) -> int:
    """How many were written."""
    if as_json and target not in (None, "json"):
        raise InputError(f"--json and --to {target} ask for two formats")
    target = target or ("json" if as_json else "text")
    suffix, total = extension(target), 0
    if out and out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(
            "give a new or empty folder, so that no earlier graph passes for one of these", str(out)
        )
    try:
        if out:
            for graph in graphs:
                text = write(graph, target)
                out.mkdir(parents=True, exist_ok=True)
                with written(out / f"graph-{total + 1:06}{suffix}") as stream:
                    stream.write(text)
                total += 1
        else:
            one_line = target in ("text", "json")
            texts = (
                graph_lines(graphs, target == "json")
                if one_line
                else (write(g, target) + "\n" for g in graphs)
            )
            emit = sys.stdout.write
            for total, text in enumerate(texts, 1):  # noqa: B007
                emit(text)
    except LimitReached as limit:
        raise LimitReached(str(limit), listed=total) from None
    return total
