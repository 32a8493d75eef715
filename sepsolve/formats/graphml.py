"""GraphML, through networkx."""

import re
import warnings
from xml.etree.ElementTree import ParseError

import networkx

from sepsolve import limits
from sepsolve.errors import InputError
from sepsolve.formats.capacity import need_names
from sepsolve.formats.libraries import networkx_of, sketch_networkx
from sepsolve.formats.sketch import Model, Sketch

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(text: str) -> Sketch:
    if re.search(r'<y:Arrows (?!source="none" target="(?!none))', text):
        raise InputError("yEd draws some edge here with other marks than one arrowhead, which is not read")
    if len(re.findall(r"<graph[\s>]", text)) > 1:
        raise InputError("there are several graphs, or nested ones; a file holds one")
    limits.check_variables(re.findall(r"<node\s", text))
    try:
        with warnings.catch_warnings(action="ignore"):
            graph = networkx.parse_graphml(text.lstrip(), force_multigraph=True)
    except ParseError as error:
        raise InputError(f"this is not XML: {error.msg.partition(':')[0]}", line=error.position[0]) from None
    except (networkx.NetworkXError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"this GraphML cannot be read: {error}") from None
    # igraph and yEd number the nodes, and keep their names beside.
    for key in ("name", "label"):
        names = {v: str(name) for v, name in networkx.get_node_attributes(graph, key).items()}
        numbered = "kind" not in graph.graph and all(re.fullmatch(r"n?\d+", v) for v in graph)
        if numbered and len(set(names.values())) == len(graph):
            graph = networkx.relabel_nodes(graph, names)
            break
    return sketch_networkx(graph)


def write(model: Model) -> str:
    need_names(model, lambda v: not _NOT_XML.search(v), "hold no control character")
    return "\n".join(networkx.generate_graphml(networkx_of(model))) + "\n"
