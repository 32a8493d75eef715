"""The graphs of networkx, pgmpy and causal-learn, known by what they can do and not by their classes."""

from collections.abc import Mapping
from typing import Any

from sepsolve.errors import InputError
from sepsolve.formats.capacity import FLAGS, descriptions, kind_of, links_of
from sepsolve.formats.catalogue import CODINGS, code_of
from sepsolve.formats.sketch import Model, Sketch, flipped
from sepsolve.graphs.edges import ARC, ARROW, LINE, spell
from sepsolve.graphs.pattern import MARKS, sign

_PGMPY_ROLES = {"latents": "latent", "exposures": "exposure", "outcomes": "outcome", "adjustment": "adjusted"}
_TYPES = {"directed": ARROW, "bidirected": ARC, "undirected": LINE}


def sketch_object(thing: Any) -> Sketch:
    if hasattr(thing, "is_multigraph"):
        return sketch_networkx(thing)
    if hasattr(thing, "err_graph"):  # pgmpy's SEMGraph
        sketch = sketch_networkx(thing.graph)
        sketch.latent = [str(v) for v in thing.graph if v in thing.latents]
        for a, b in thing.err_graph.edges:
            sketch.join(str(a), MARKS[ARC], str(b))
        return sketch
    if hasattr(general := getattr(thing, "G", thing), "get_graph_edges"):
        return _sketch_causal_learn(general)
    if hasattr(thing, "shape"):
        raise InputError(f"a matrix needs its coding: use from_matrix with one of {', '.join(CODINGS)}")
    raise InputError(f"expected a graph, its text or its path, not an object of type {type(thing).__name__}")


def _sketch_causal_learn(graph: Any) -> Sketch:
    nodes = graph.get_nodes()
    sketch: Sketch = code_of("causal-learn").read_array(graph.graph, [node.get_name() for node in nodes])
    sketch.latent = [node.get_name() for node in nodes if node.get_node_type().name == "LATENT"]
    sketch.kind = "pag" if graph.pag else None
    return sketch


def sketch_networkx(graph: Any) -> Sketch:
    partly = hasattr(graph, "undirected_edges")  # pgmpy's PDAG holds a line as two arrows
    kind = "pdag" if partly else graph.graph.get("kind")
    sketch = Sketch(kind if kind in ("pdag", "pag") else "graph")
    latent = getattr(graph, "latents", ())
    for node, data in graph.nodes(data=True):
        if (v := str(node)) in sketch.variables:
            raise InputError(f"two nodes have the name {spell(v)}")
        _describe(sketch, v, {**data, "latent": True} if node in latent else data)
    for a, b, data in graph.edges(data=True):
        usual = ARROW if graph.is_directed() and not (partly and graph.has_edge(b, a)) else LINE
        # "sign" is ours, though others keep + and - there; "type" and "marks" are pgmpy's.
        shown = str(data.get("sign"))
        marks = MARKS.get(shown) or MARKS[_TYPES.get(str(data.get("type")).lower(), usual)]
        if isinstance(data.get("marks"), Mapping):
            marks = data["marks"][a], data["marks"][b]
        sketch.join(str(a), marks, str(b))
    return sketch


def _describe(sketch: Sketch, v: str, data: Mapping[str, Any]) -> None:
    sketch.add(v)
    roles = {_PGMPY_ROLES.get(role) for role in data.get("roles", ())}
    for flag in FLAGS:
        if flag in roles or str(data.get(flag)).lower() in ("true", "yes", "1"):
            sketch.describe(v, flag)
    if str(data.get("observed")).lower() in ("false", "no"):  # as DoWhy has it
        sketch.describe(v, "latent")
    for key in ("pos", "label", "measurement"):
        if isinstance(data.get(key), str):
            sketch.describe(v, key, data[key])
        elif key == "pos" and (position := flipped(data.get(key, ()))):
            sketch.describe(v, key, position)


def networkx_of(model: Model) -> Any:
    import networkx

    edges = [(a, b, {"sign": sign(at_a, at_b)}) for a, at_a, at_b, b in links_of(model)]
    signs = {data["sign"] for _, _, data in edges}
    made = (
        networkx.DiGraph if signs <= {ARROW} else networkx.Graph if signs == {LINE} else networkx.MultiDiGraph
    )
    graph = made(kind=kind_of(model))
    for v, found in descriptions(model).items():
        graph.add_nodes_from([(v, found | {key: True for key in FLAGS if key in found})])
    graph.add_edges_from(edges)
    return graph
