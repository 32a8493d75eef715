"""Graphviz's DOT language. The marks of an edge are those that Graphviz draws."""

import re
from typing import Any

from sepsolve.errors import InputError
from sepsolve.formats import grammars
from sepsolve.formats.capacity import FLAGS, descriptions, kind_of, links_of, need_names
from sepsolve.formats.quoting import RULE, as_label, label_text, quotable, quote, unquote
from sepsolve.formats.sketch import Model, Sketch, flipped
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL

Attributes = dict[str, str]
_HINT = "in DOT an edge is -> or --, and a name with a sign in it goes in double quotes"
_DRAWN = {"forward": (False, True), "back": (True, False), "both": (True, True), "none": (False, False)}
_SHAPES = {TAIL: "none", HEAD: "normal", CIRCLE: "odot"}
_MARKS = {"none": TAIL, "odot": CIRCLE, "dot": CIRCLE}


def read(text: str) -> Sketch:
    grammars.check_size(grammars.BRACED, text)
    tree: Any = grammars.parse("dot", text, _HINT)
    sketch = Sketch(None if tree.children[0].type == "DIGRAPH" else "graph")
    _statements(sketch, tree.children[1:], {"node": {}, "edge": {}})
    if any(link[1:3] == (HEAD, HEAD) for link in sketch.links):  # then it is no pattern of DAGs
        sketch.kind = sketch.kind or "graph"
    return sketch


def _statements(sketch: Sketch, statements: list[Any], defaults: dict[str, Attributes]) -> list[str]:
    """Add what the statements say, and return the variables that they name."""
    named: list[str] = []
    for statement in statements:
        parts = statement.children
        if statement.data == "setting" and _name(parts[0]) == "kind":
            sketch.kind = _name(parts[1]) if _name(parts[1]) in ("graph", "pdag", "pag") else sketch.kind
        elif statement.data == "defaults" and (what := parts[0].lower()) in defaults:
            defaults = defaults | {what: defaults[what] | _attributes(parts[1])}
        elif statement.data == "chain":
            attributes = _attributes(parts.pop()) if parts[-1].data == "attributes" else {}
            ends = [_end(sketch, end, defaults) for end in parts[::2]]
            for left, edge, right in zip(ends, parts[1::2], ends[1:], strict=False):
                _join(sketch, left, edge, right, defaults["edge"] | attributes)
            if len(ends) == 1:
                for v in ends[0]:
                    _describe(sketch, v, attributes)
            named += (v for end in ends for v in end)
    return list(dict.fromkeys(named))


def _end(sketch: Sketch, end: Any, defaults: dict[str, Attributes]) -> list[str]:
    if end.data == "subgraph":
        return _statements(sketch, end.children, defaults)
    variables = [_name(node.children[0]) for node in end.children]
    for v in variables:
        if v not in sketch.variables:
            _describe(sketch, v, defaults["node"])
    return variables


def _describe(sketch: Sketch, v: str, attributes: Attributes) -> None:
    sketch.add(v)
    for key, value in attributes.items():
        denied = value.lower() in ("false", "no", "0", "")
        if key in FLAGS and not denied:
            sketch.describe(v, key)
        elif key == "observed" and denied:  # as DoWhy has it
            sketch.describe(v, "latent")
        elif key == "label" and value != r"\N" and (label := label_text(value)) != v:
            sketch.describe(v, key, label)
        elif key == "pos" and (position := flipped(value.rstrip("!").split(","))):
            sketch.describe(v, key, position)


def _join(sketch: Sketch, left: list[str], edge: Any, right: list[str], attributes: Attributes) -> None:
    if "invis" in attributes.get("style", ""):
        sketch.notes.append(f"the invisible edge in line {edge.line} is left out")
        return
    usual = "none" if edge == "--" else "forward"
    if "dir" not in attributes and edge == "->" and attributes.get("arrowtail", "none") != "none":
        usual = "both"  # Graphviz would hide the mark, but its author meant it
    if (drawn := _DRAWN.get(attributes.get("dir") or usual)) is None:
        raise InputError(f"dir is forward, back, both or none, not {attributes['dir']!r}", line=edge.line)
    at_a, at_b = (
        _MARKS.get(attributes.get(key, ""), HEAD) if shown else TAIL
        for key, shown in zip(("arrowtail", "arrowhead"), drawn, strict=True)
    )
    for a in left:
        for b in right:
            sketch.join(a, (at_a, at_b), b, edge.line)


def _attributes(attributes: Any) -> Attributes:
    pairs = (list(map(_name, attribute.children)) for attribute in attributes.children)
    return {pair[0]: pair[1] if pair[1:] else "true" for pair in pairs}


def _name(name: Any) -> str:
    return str(name.children[0][1:-1]) if name.children[0].type == "HTML" else unquote(name.children)


def write(model: Model) -> str:
    need_names(model, quotable, RULE)
    rows = [f"kind={quote(kind_of(model))}"]
    for v, found in descriptions(model).items():
        attributes = {key: "true" for key in FLAGS if key in found}
        if "latent" in found:
            attributes["style"] = "dashed"
        if position := flipped(found.get("pos", "").split(",")):
            attributes["pos"] = position + "!"
        if (label := as_label(re.sub(r"\s", " ", found.get("label", v)))) != v:
            attributes["label"] = label
        rows.append(quote(v) + _bracket(attributes))
    for a, at_a, at_b, b in links_of(model):
        attributes = {"dir": "both", "arrowtail": _SHAPES[at_a], "arrowhead": _SHAPES[at_b]}
        short = {(TAIL, HEAD): {}, (HEAD, HEAD): {"dir": "both"}, (TAIL, TAIL): {"dir": "none"}}
        rows.append(f"{quote(a)} -> {quote(b)}{_bracket(short.get((at_a, at_b), attributes))}")
    return "digraph {\n" + "".join(f"  {row};\n" for row in rows) + "}\n"


def _bracket(attributes: Attributes) -> str:
    return f" [{', '.join(f'{key}={quote(value)}' for key, value in attributes.items())}]" * bool(attributes)
