"""Graphs in sepsolve's own language."""

from sepsolve.formats.capacity import need_graph
from sepsolve.formats.sketch import Model, Sketch, sketch_of
from sepsolve.language.reader import parse_graph


def read(text: str) -> Sketch:
    return sketch_of(parse_graph(text))


def write(model: Model) -> str:
    return "\n".join(need_graph(model).lines()) + "\n"
