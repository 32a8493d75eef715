"""Tetrad's graph text, which causal-learn prints too."""

import re

from sepsolve.errors import InputError
from sepsolve.formats.capacity import descriptions, links_of, need_names
from sepsolve.formats.sketch import Model, Sketch, listed
from sepsolve.graphs.pattern import HEAD, Pattern

_SECTION = re.compile(r"(?i)(graph [a-z ]+|[a-z ]*(?:triples|underlines?)\b[^:]*):(.*)")
_EDGE = re.compile(r"(?:\d+[.)]\s+)?(\S+)\s+([-<>o])-([-<>o])\s+(\S+)(.*)")
_ANNOTATION = re.compile(r"(?:\s+(?:dd|pd|nl|pl)\b|\s*\[.*)*")
_BRACKETS = {"latent": "()", "selected": "[]"}


def read(text: str) -> Sketch:
    sketch, section = Sketch(), ""
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if heading := _SECTION.fullmatch(row):
            section, row = heading[1].lower(), heading[2].strip()
            if section == "graph nodes" and sketch.variables:
                raise InputError("a second graph starts here", line=number)
        if not row or row.startswith(("#", "//")):
            continue
        if section == "graph nodes":
            _declare(sketch, row, number)
        elif section == "graph edges":
            _join(sketch, row, number)
        elif section.startswith("ambiguous"):
            sketch.leave_open([name.strip() for name in row.strip("<>").split(",")], number)
        elif "underline" in section:
            raise InputError(
                "underlined triples mark a result of CCD, which stands for a set of cyclic graphs; "
                "its marks do not mean what they mean in a PAG, so give one of those graphs instead",
                line=number,
            )
    if not section:
        raise InputError("expected 'Graph Nodes:' and 'Graph Edges:'")
    return sketch


def _declare(sketch: Sketch, row: str, number: int) -> None:
    if _EDGE.fullmatch(row):
        raise InputError("expected 'Graph Edges:' before the first edge", line=number)
    for name in filter(None, map(str.strip, re.split("[;,\t]", row))):
        if len(name.split()) > 1:
            raise InputError(f"{name!r} holds a space; Tetrad puts ; between names", line=number)
        if role := _role(name):
            sketch.describe(name[1:-1], role)
        else:
            sketch.add(name)


def _role(name: str) -> str | None:
    return next((role for role, pair in _BRACKETS.items() if name[0] + name[-1] == pair), None)


def _join(sketch: Sketch, row: str, number: int) -> None:
    edge = _EDGE.fullmatch(row)
    if not edge or not _ANNOTATION.fullmatch(edge[5]):
        raise InputError(f"expected an edge such as '1. A --> B', not {row[:60]!r}", line=number)
    a, at_a, at_b, b, _ = edge.groups()
    if odd := [v for v in (a, b) if v not in sketch.variables]:
        sketch.notes.append(f"line {number} adds {listed(odd)}, which 'Graph Nodes:' does not list")
    sketch.join(a, (at_a.replace("<", HEAD), at_b.replace("<", HEAD)), b, number)


def write(model: Model) -> str:
    need_names(
        model,
        lambda v: not re.search(r"[\s;,]|^#|^//", v) and not _role(v),
        "hold no space, comma or semicolon, and are not in brackets",
    )
    nodes = [
        next((v.join(pair) for role, pair in _BRACKETS.items() if role in found), v)
        for v, found in descriptions(model).items()
    ]
    edges = [
        f"{i}. {a} {x.replace(HEAD, '<')}-{y} {b}\n" for i, (a, x, y, b) in enumerate(links_of(model), 1)
    ]
    if isinstance(model, Pattern) and model.ambiguous:
        edges += ["\nAmbiguous triples:\n", *(f"<{', '.join(triple)}>\n" for triple in model.ambiguous)]
    return f"Graph Nodes:\n{';'.join(nodes)}\n\nGraph Edges:\n{''.join(edges)}"
