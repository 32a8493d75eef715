"""Graphs and patterns as text, in any format."""

from pathlib import Path

from sepsolve.errors import InputError, note
from sepsolve.formats.catalogue import FORMATS, WRITABLE, code_of, format_named
from sepsolve.formats.objects import as_model
from sepsolve.formats.sketch import Model
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import Pattern


def write(model: object, format: str) -> str:
    """The text of a file, with its last newline. A format that cannot hold the model is refused."""
    name, model = format_named(format, WRITABLE), as_model(model)
    try:
        if isinstance(model, Pattern) and model.ambiguous and name not in ("tetrad", "json"):
            raise InputError("only tetrad and json have ambiguous triples")
        text: str = code_of(name).write(model)
    except InputError as error:
        raise InputError(f"the format {name} cannot hold this graph: {error.cause}") from None
    return text


def extension(format: str) -> str:
    """The usual ending of a file's name, with its dot."""
    return FORMATS[format_named(format, WRITABLE)].extensions[0]


def usual_format(model: Model, path: Path | None = None) -> str:
    """The format that a path's extension names; with no path, one that people can read."""
    if path is None or not path.suffix:
        return "text" if isinstance(model, Graph) else "dagitty"
    fitting = _named_by(path)
    if len(fitting) != 1:
        choices = "|".join(fitting or WRITABLE)
        raise InputError(f"the extension does not settle the format; give --to {choices}", str(path))
    return fitting[0]


def list_format(file: str) -> str:
    """The format that a file's extension names, if that can hold many graphs, and else "text"."""
    path = Path(file)
    fitting = [] if path.suffix.lower() == ".txt" else _named_by(path)
    if fitting and fitting[0] not in ("text", "json", "dot"):
        advice = f"for a file each, give --out DIR --to {'|'.join(fitting)}"
        note(f"a {path.suffix} file holds one graph, so the list is written as sepsolve text; {advice}", file)
        return "text"
    return fitting[0] if fitting else "text"


def _named_by(path: Path) -> list[str]:
    return [name for name in WRITABLE if path.suffix.lower() in FORMATS[name].extensions]
