"""Graphs from, and for, other libraries. None of them is imported before it is needed."""

import os
from collections.abc import Sequence
from typing import Any

from sepsolve.errors import InputError
from sepsolve.formats.catalogue import CODINGS, code_of, format_named
from sepsolve.formats.files import looks_like_a_path
from sepsolve.formats.reading import one_graph, parse_model, read_model
from sepsolve.formats.sketch import Model
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern


def as_graph(thing: object, lines: str | None = None) -> Graph:
    """A graph from text in any format, a `Path`, or a networkx, pgmpy or causal-learn object."""
    return thing if isinstance(thing, Graph) else one_graph(as_model(thing, lines))


def as_model(thing: Any, lines: str | None = None) -> Model:
    """Like `as_graph`, but a pattern or a PAG is allowed."""
    if isinstance(thing, Graph | Pattern):
        return thing
    if isinstance(thing, str):
        if looks_like_a_path(thing):
            cause = f"a string is read as the text of a graph; for the file, use read_graph({thing!r})"
            raise InputError(cause)
        return parse_model(thing, lines=lines)
    if isinstance(thing, os.PathLike):
        return read_model(thing, lines=lines)
    from sepsolve.formats.libraries import sketch_object

    return sketch_object(thing).model(lines)


def from_matrix(
    matrix: Any, coding: str, names: Sequence[object] | None = None, lines: str | None = None
) -> Model:
    """The graph or pattern in a pandas frame, a numpy array or a list of rows.

    `coding` is "adjacency" (row -> column), "pcalg-cpdag", "pcalg-pag" or "causal-learn".
    """
    model: Model = code_of(format_named(coding, CODINGS)).read_array(matrix, names).model(lines)
    return model


def to_networkx(thing: object) -> Any:
    """A `DiGraph` for arrows, a `Graph` for lines, and else a `MultiDiGraph` whose edges have a `sign`."""
    from sepsolve.formats.libraries import networkx_of

    return networkx_of(as_model(thing))
