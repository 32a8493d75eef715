"""bnlearn's model strings, such as [A][B|A]."""

import re

from sepsolve import limits
from sepsolve.errors import InputError
from sepsolve.formats.capacity import need_graph, need_names, need_observed
from sepsolve.formats.sketch import Model, Sketch
from sepsolve.graphs.classes import DAG
from sepsolve.graphs.edges import BACK, spell

_PARTS = re.compile(r"\[([^\[\]|:\n]+)(?:\|([^\[\]|\n]+))?\]|(\S.{0,30})")


def read(text: str) -> Sketch:
    sketch = Sketch("graph")
    families: dict[str, tuple[list[str], int]] = {}
    for number, row in enumerate(text.split("\n"), 1):
        printed = re.fullmatch(r"""\s*(?:\[1\] )?(["'])(.*)\1\s*""", row)  # as R shows a string
        for child, parents, stray in map(re.Match.groups, _PARTS.finditer(printed[2] if printed else row)):
            if stray:
                raise InputError(f"expected a bracket such as [C|A:B], not {stray!r}", line=number)
            if child in families:
                raise InputError(f"{spell(child)} has two brackets", line=number)
            families[child] = parents.split(":") if parents else [], number
            limits.check_variables(families)
    sketch.add(*families)
    for child, (parents, number) in families.items():
        for parent in parents:
            if parent not in families:
                raise InputError(f"the parent {parent!r} has no bracket of its own", line=number)
            sketch.arrow(parent, child, number)
    return sketch


def write(model: Model) -> str:
    graph = need_graph(model)
    need_observed(graph)
    need_names(graph, lambda v: not re.search(r"[\[\]|:]", v), "hold none of [ ] | :")
    if not (verdict := DAG.check(graph)):
        raise InputError(f"it is {verdict}")
    families = ((v, ":".join(graph.neighbours(v, BACK))) for v in graph.variables)
    return "".join(f"[{v}|{parents}]" if parents else f"[{v}]" for v, parents in families) + "\n"
