"""dagitty's model code."""

import re
from typing import Any

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.formats import dagitty_legacy, grammars
from sepsolve.formats.capacity import FLAGS, descriptions, kind_of, links_of, need_names
from sepsolve.formats.quoting import RULE, quotable, quote, unquote
from sepsolve.formats.recognition import DAGITTY_HEADER
from sepsolve.formats.sketch import Model, Sketch
from sepsolve.graphs.classes import DAG, SELECTION_MAG
from sepsolve.graphs.edges import ARROW, LINE, spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import MARKS, sign

_KINDS = {"pdag": "pdag", "pag": "pag", "mag": "graph", "graph": "graph"}
_ROLES = {role: role for role in FLAGS} | {
    **dict.fromkeys(["source", "e"], "exposure"),
    **dict.fromkeys(["target", "o"], "outcome"),
    **dict.fromkeys(["unobserved", "l", "u"], "latent"),
    **{"a": "adjusted", "s": "selected"},
}
_HINT = "edges are ->, <-, <-> and --, a circle is @, and a name with a sign in it goes in double quotes"
_PARTS = r"""(?x) "(?:[^"\\]|\\[\s\S])*" | (?:\#|//).* | ([{}])
    | ((?<=[\w."])[ \t]+o-[->o](?=\s) | (?<=\s)[<-]-o(?=[ \t]+[\w"]))"""


def read(text: str) -> Sketch:
    header = re.search(DAGITTY_HEADER, text)
    if not header and dagitty_legacy.fits(text):
        return dagitty_legacy.read(text)
    declared = header[1].lower() if header else "dag"
    sketch = Sketch(_KINDS.get(declared))
    start = header.end() if header else 0
    end = _end_of_body(text, start, bool(header))
    if header and re.search(r"\w", text[: header.start()] + text[end:]):
        if second := re.compile(DAGITTY_HEADER).search(text, end):
            raise InputError("a second graph starts here", line=grammars.line_at(text, second.end()))
        if stray := re.compile(r"^[^#\n]*(?:->|--|<->)", re.M).search(text, end):
            cause = "an edge stands after the graph's closing brace"
            raise InputError(cause, line=grammars.line_at(text, stray.end()))
        sketch.notes.append("the text around the graph is ignored")
    grammars.check_size(grammars.BRACED, body := grammars.only(text, start, end))
    _statements(sketch, grammars.parse("dagitty", body, _HINT).children)
    _note_split_names(sketch, body)
    if declared == "dag":
        _note_cycle(sketch)
    return sketch


def _end_of_body(text: str, start: int, braced: bool) -> int:
    depth = int(braced)
    for part in re.compile(_PARTS).finditer(text, start):
        depth += (part[1] == "{") - (part[1] == "}")
        if part[2]:
            cause = (
                f"dagitty writes a circle as @, so {part[2].strip()} is {part[2].strip().replace('o', '@')}"
            )
            raise InputError(cause, line=grammars.line_at(text, part.end()))
        if braced and not depth:
            return part.start()
    if braced:
        raise InputError("this brace is never closed", line=grammars.line_at(text, start))
    return len(text)


def _statements(sketch: Sketch, statements: list[Any]) -> list[str]:
    """Add what the statements say, and return the variables that they name."""
    named: list[str] = []
    for chain in (statement.children for statement in statements if statement.data == "chain"):
        attributes = chain.pop().children if chain[-1].data == "attributes" else []
        ends = [_end(sketch, end) for end in chain[::2]]
        for left, edge, right in zip(ends, chain[1::2], ends[1:], strict=False):
            for a in left:
                for b in right:
                    sketch.join(a, MARKS[edge.replace("@", "o")], b, edge.line)
        if len(ends) == 1:
            for attribute in attributes:
                _describe(sketch, ends[0], *attribute.children)
        named += (v for end in ends for v in end)
    return list(dict.fromkeys(named))


def _end(sketch: Sketch, end: Any) -> list[str]:
    if end.data == "group":
        return _statements(sketch, end.children)
    if (word := end.children[0]) in ("node", "graph", "subgraph", "digraph"):
        cause = f"{word} is a word of DOT; for DOT give --from dot, and put a name like this in quotes"
        raise InputError(cause, line=word.line)
    sketch.add(name := unquote(end.children))
    return [name]


def _describe(sketch: Sketch, variables: list[str], key: Any, value: Any = None) -> None:
    word, said = unquote(key.children), unquote(value.children) if value else "true"
    role = _ROLES.get(word.lower())
    if role and said.lower() in ("false", "0", "no"):
        cause = f"dagitty takes {word}={said} to mean {role}, whatever the value; remove it or write [{word}]"
        raise InputError(cause, line=key.children[0].line)
    for v in variables:
        sketch.describe(v, role or word, "true" if role else said)


def _note_split_names(sketch: Sketch, body: str) -> None:
    joined = {v for a, _, _, b in sketch.links for v in (a, b)}
    alone = sketch.variables.keys() - joined - {*sketch.attributes, *sketch.latent, *sketch.selected}
    if alone:
        for a, b in re.findall(r"(?<![\w.])([\w.]++) (?=([\w.]+))", re.sub(r'"[^"]*"', '""', body)):
            if {a, b} & alone and {a, b} & joined:
                sketch.notes.append(f'{a} {b} is read as two variables; one name is written "{a} {b}"')
                return


def _note_cycle(sketch: Sketch) -> None:
    arrows = [(a, ARROW, b) for a, at_a, at_b, b in sketch.links if sign(at_a, at_b) == ARROW]
    if cycle := DAG.check(Graph(arrows)).edges:
        sketch.notes.append(f"this 'dag' has a cycle, which is kept: {'; '.join(map(spell_edge, cycle))}")


def write(model: Model) -> str:
    need_names(model, quotable, RULE)
    rows = [f"{_type(model)} {{"]
    for v, found in descriptions(model).items():
        check_time()
        parts = [
            key if key in FLAGS else f"{_spell(key)}={quote(value)}"
            for key, value in found.items()
            if quotable(key) and quotable(value)
        ]
        rows.append(f"{_spell(v)} [{','.join(parts)}]" if parts else _spell(v))
    rows += [f"{_spell(a)} {sign(x, y).replace('o', '@')} {_spell(b)}" for a, x, y, b in links_of(model)]
    return "\n".join(rows) + "\n}\n"


def _type(model: Model) -> str:
    if not isinstance(model, Graph):
        return kind_of(model)
    if LINE not in model.kinds:
        return "dag"
    return "mag" if len(model.kinds) > 1 and SELECTION_MAG.check(model) else "graph"


def _spell(name: str) -> str:
    bare = re.fullmatch(r"[A-Za-z0-9_.]+", name) and not name.lower().startswith(
        ("graph", "node", "subgraph", "digraph")
    )
    return name if bare else quote(name)
