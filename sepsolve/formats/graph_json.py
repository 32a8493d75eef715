"""Graphs as JSON. People store these files, so whatever is written here must stay readable."""

import json
import re
from typing import Any

from sepsolve.errors import InputError, unknown
from sepsolve.formats.sketch import Model, Sketch
from sepsolve.graphs.pattern import MARKS, Pattern, sign

_KEYS = ("variables", "edges", "latent", "selected", "pattern", "ambiguous", "attributes")


def to_json(model: Model) -> dict[str, Any]:
    """The variables and edges, and the latent and selected variables if there are any."""
    if isinstance(model, Pattern):
        edges = [[a, sign(at_a, at_b), b] for a, at_a, at_b, b in model.links]
        ambiguous = {"ambiguous": list(map(list, model.ambiguous))} if model.ambiguous else {}
        return {"pattern": model.kind, "variables": list(model.variables), "edges": edges, **ambiguous}
    found: dict[str, Any] = {"variables": list(model.variables), "edges": list(map(list, model.edges))}
    if model.latent:
        found["latent"] = list(model.latent)
    if model.selected:
        found["selected"] = list(model.selected)
    return found


def from_json(data: object) -> Model:
    return _sketch(data).model()


def write(model: Model) -> str:
    found = to_json(model)
    if attributes := model.attributes:
        found["attributes"] = {v: dict(attributes[v]) for v in model.variables if v in attributes}
    return json.dumps(found, ensure_ascii=False) + "\n"


def read(text: str) -> Sketch:
    try:
        return _sketch(json.loads(text, object_pairs_hook=_without_repeats, parse_int=str))
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data"
        cause = "more follows the graph; a file holds one" if several else f"this is not JSON: {error.msg}"
        raise InputError(cause, line=error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply for a graph") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {key!r} stands twice")
        found[key] = value
    return found


def _sketch(data: object) -> Sketch:
    if isinstance(data, dict) and isinstance(data.get("graph"), dict) and "edges" not in data:
        data = data["graph"]  # an answer of `find` or `best`
    if not isinstance(data, dict) or not data.keys() & {"variables", "edges"}:
        raise InputError('expected a graph, such as {"variables": ["A", "B"], "edges": [["A", "->", "B"]]}')
    if odd := [key for key in data if key not in _KEYS]:
        raise unknown("key", odd[0], _KEYS)
    if data.get("pattern") not in (None, "pdag", "pag"):
        raise InputError('"pattern" is "pdag" or "pag"')
    sketch = Sketch(data.get("pattern") or "graph")
    sketch.add(*map(_name, _list(data, "variables")))
    for role in ("latent", "selected"):
        for v in _list(data, role):
            sketch.describe(_name(v), role)
    for edge in _list(data, "edges"):
        if not isinstance(edge, list | tuple) or len(edge) != 3 or str(edge[1]) not in MARKS:
            raise InputError(f'an edge is a triple such as ["A", "->", "B"], not {_shown(edge)}')
        a, b = _name(edge[0]), _name(edge[2])
        if data.get("variables") and (odd := [v for v in (a, b) if v not in sketch.variables]):
            raise unknown("variable", odd[0], sketch.variables)
        sketch.join(a, MARKS[edge[1]], b)
    for triple in _list(data, "ambiguous"):
        sketch.leave_open(list(map(_name, triple)) if isinstance(triple, list) else [])
    attributes = data.get("attributes") or {}
    if not isinstance(attributes, dict) or not all(isinstance(found, dict) for found in attributes.values()):
        raise InputError('"attributes" maps each variable to an object')
    for v, found in attributes.items():
        if v not in sketch.variables:
            raise unknown("variable", v, sketch.variables)
        sketch.attributes[v] = {key: str(value) for key, value in found.items()}
    return sketch


def _list(data: dict[str, Any], key: str) -> list[Any]:
    found = [] if data.get(key) is None else data[key]
    if not isinstance(found, list):
        raise InputError(f'"{key}" is a list, not {_shown(found)}')
    return found


def _name(value: object) -> str:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise InputError(f"a name is a string, not {_shown(value)}")
    if re.search("[\ud800-\udfff]", str(value)):
        raise InputError(f"the name {value!a} holds half of a character")
    return str(value)


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:80]
