"""Graphs, patterns and problems from text or files, in any format."""

from collections.abc import Iterable

from sepsolve.errors import InputError, note
from sepsolve.formats.catalogue import FORMATS, PROBLEM_FORMATS, code_of, format_named
from sepsolve.formats.files import PathLike, read_text, source_name
from sepsolve.formats.recognition import format_of, plain
from sepsolve.formats.sketch import Model
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern
from sepsolve.logic.passage import Passage


def parse_model(
    text: str, source: str | None = None, format: str | None = None, lines: str | None = None
) -> Model:
    """The graph or pattern in a text.

    `lines` is "unknown" (direction) or "undirected". It counts only where the text does not say.
    """
    name = format_named(format) if format else format_of(text, source)
    try:
        if not text.strip():
            raise InputError("it is empty")
        if name not in FORMATS:
            raise InputError(f"this holds statements ({name}), not a graph")
        model: Model = code_of(name).read(plain(text)).model(lines, source)
    except InputError as error:
        raise error.at(source) from None
    return model


def read_model(path: PathLike, format: str | None = None, lines: str | None = None) -> Model:
    """The graph or pattern in a file. The format comes from its header or extension, unless it is given."""
    return parse_model(read_text(path), source_name(path), format, lines)


def read_graph(path: PathLike, format: str | None = None, lines: str | None = None) -> Graph:
    """The graph in a file. The format comes from its header or extension, unless it is given."""
    return one_graph(read_model(path, format, lines))


def one_graph(model: Model) -> Graph:
    if isinstance(model, Pattern):
        what = "a pattern (a set of DAGs)" if model.kind == "pdag" else "a PAG (a set of MAGs)"
        raise InputError(f"this is {what}, and one graph is needed here", model.source)
    return model


def parse_problem(
    text: str, source: str | None = None, format: str | None = None, variables: Iterable[str] = ()
) -> Passage:
    """The statements and knowledge in a text. Wildcards range over `variables` too."""
    name = format_named(format) if format else format_of(text, source)
    if source and not text.strip():
        note("it is empty, and so states nothing", source)
    try:
        if name == "text":
            from sepsolve.language.reader import parse_passage

            return parse_passage(text, source)
        if name not in PROBLEM_FORMATS:
            raise InputError(f"this holds a graph ({name}), not statements; give it with --like")
        if name == "independences":
            from sepsolve.formats.independences import read_independences

            return read_independences(plain(text), source)
        from sepsolve.formats.tetrad_knowledge import read_knowledge

        return read_knowledge(plain(text), source, variables)
    except InputError as error:
        raise error.at(source) from None


def read_passage(path: PathLike, format: str | None = None, variables: Iterable[str] = ()) -> Passage:
    """The statements and knowledge in a file. Wildcards range over `variables` too."""
    return parse_problem(read_text(path), source_name(path), format, variables)
