"""Graphs and patterns as text, in any format."""

from sepsolve.errors import InputError
from sepsolve.formats.catalogue import FORMATS, WRITABLE, code_of, format_named
from sepsolve.formats.sketch import Model


def write(model: Model, format: str) -> str:
    """The text of a file, with its last newline. A format that cannot hold the model is refused."""
    name = format_named(format, WRITABLE)
    try:
        text: str = code_of(name).write(model)
    except InputError as error:
        raise InputError(f"the format {name} cannot hold this graph: {error.cause}") from None
    return text


def extension(format: str) -> str:
    """The usual ending of a file's name, with its dot."""
    return FORMATS[format_named(format, WRITABLE)].extensions[0]
