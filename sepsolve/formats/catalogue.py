"""The formats by name. The code of each is imported on first use."""

from importlib import import_module
from typing import Any, NamedTuple

from sepsolve.errors import InputError, unknown


class Format(NamedTuple):
    home: str  # a module, or an object in one, with `read(text) -> Sketch` and perhaps `write(model) -> str`
    extensions: tuple[str, ...]
    writable: bool = True


FORMATS = {
    "text": Format("text", (".graph", ".sep")),
    "json": Format("graph_json", (".json",)),
    "dagitty": Format("dagitty", (".dagitty", ".dag")),
    "tetrad": Format("tetrad", (".txt",)),
    "lavaan": Format("lavaan.model", (".lav", ".lavaan")),
    "lavaan-structure": Format("lavaan.structure", (".lav",), writable=False),
    "dot": Format("dot", (".dot", ".gv")),
    "graphml": Format("graphml", (".graphml",)),
    "bnlearn": Format("bnlearn", (".txt",)),
    "bif": Format("bif", (".bif",), writable=False),
    "edges": Format("edge_list", (".csv", ".tsv", ".edges", ".edgelist")),
    "adjacency": Format("matrices:ADJACENCY", (".csv",)),
    "pcalg-cpdag": Format("matrices:PCALG_CPDAG", (".csv",)),
    "pcalg-pag": Format("matrices:PCALG_PAG", (".csv",)),
    "causal-learn": Format("matrices:CAUSAL_LEARN", (".csv",)),
}
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.writable)
CODINGS = tuple(name for name, entry in FORMATS.items() if entry.home.startswith("matrices:"))
PROBLEM_FORMATS = ("tetrad-knowledge", "independences")  # these hold statements, not a graph


def format_named(name: str, choices: tuple[str, ...] = (*FORMATS, *PROBLEM_FORMATS)) -> str:
    if name.lower() not in choices:
        known = name.lower() in FORMATS or name.lower() in PROBLEM_FORMATS
        cause = f"the format {name} does not serve here" if known else unknown("format", name, choices).cause
        raise InputError(f"{cause} (choose from {', '.join(choices)})")
    return name.lower()


def code_of(name: str) -> Any:
    module, _, member = FORMATS[name].home.partition(":")
    found = import_module(f"sepsolve.formats.{module}")
    return getattr(found, member) if member else found
