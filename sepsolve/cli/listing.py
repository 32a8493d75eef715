"""Writing many graphs: to stdout, or to a folder."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import click

from sepsolve.cli.arguments import one_format
from sepsolve.errors import InputError, LimitReached
from sepsolve.formats.files import draft_beside, written
from sepsolve.formats.writing import extension, list_format, write
from sepsolve.graphs.graph import Graph
from sepsolve.parallel.jobs import shared
from sepsolve.parallel.resuming import resume_writing
from sepsolve.views.results import graph_lines

to_option = click.option("--to", "target", metavar="FORMAT", help="Write each graph in this format.")
out_option = click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write a file for each graph into this new or empty folder.",
)


def write_graphs(
    graphs: Iterable[Graph], as_json: bool, target: str | None, out: Path | None, file: str | None = None
) -> int:
    """How many were written."""
    if out and file:
        raise InputError("give --out or --output, not both")
    target = one_format(as_json, target) or (list_format(file) if file else "text")
    extension(target)
    total = 0

    def counted() -> Iterator[Graph]:
        nonlocal total
        for total, graph in enumerate(graphs, 1):  # noqa: B007
            yield graph

    try:
        if out:
            _to_folder(counted(), target, out)
        elif not file:
            sys.stdout.writelines(_texts(counted(), target))
        elif (setting := shared()) and setting.checkpoint:
            resume_writing(file, counted(), partial(_texts, target=target), setting.checkpoint)
        else:
            with written(file) as stream:
                stream.writelines(_texts(counted(), target))
    except LimitReached as limit:
        raise LimitReached(str(limit), listed=0 if file or out else total) from None
    return total


def _texts(graphs: Iterable[Graph], target: str) -> Iterator[str]:
    if target in ("text", "json"):
        return graph_lines(graphs, target == "json")
    return (write(graph, target) + "\n" for graph in graphs)


def _to_folder(graphs: Iterable[Graph], target: str, out: Path) -> None:
    """The folder is filled under another name, so that part of a list never passes for the whole."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(
            "give a new or empty folder, so that no earlier graph passes for one of these", str(out)
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    with draft_beside(out.resolve()) as draft:
        draft.mkdir()
        for number, graph in enumerate(graphs, 1):
            (draft / f"graph-{number:06}{extension(target)}").write_bytes(write(graph, target).encode())
        if not out.exists():
            draft.rename(out)
            return
        for path in draft.iterdir():
            path.rename(out / path.name)
