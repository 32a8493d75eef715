"""Results as text and as JSON."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.classes import class_of
from sepsolve.graphs.edges import spell_edge
from sepsolve.graphs.graph import Graph

if TYPE_CHECKING:
    from sepsolve.search.answers import Conflict

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def graph_lines(graphs: Iterable[Graph], as_json: bool) -> Iterator[str]:
    """A line for each graph of one set. Each variable and edge is spelled once, as there may be millions."""
    rest = iter(graphs)
    if (first := next(rest, None)) is None:
        return
    if as_json:
        head, _, tail = _encode(to_json(first.variant(()))).partition('"edges":[]')
        head, glue, tail = head + '"edges":[', ",", "]" + tail + "\n"
    else:
        head, glue, tail = "; ".join(first.variant(()).lines()) + "; ", "; ", "\n"
    spell = cache(_encode if as_json else spell_edge)
    for graph in chain([first], rest):
        edges = glue.join(map(spell, graph.edges))
        yield f"{head}{edges}{tail}" if edges or as_json else head.removesuffix(glue) + tail


def graph_setting(graph: Graph, separation: str) -> str:
    """The graph's class and, if it has a cycle, the separation rule."""
    found = class_of(graph)
    name = f"class {found.name}" if found else "no class"
    return f"{name}, {separation}-separation" if graph.cyclic else name


def conflict_json(conflict: "Conflict") -> dict[str, object]:
    places = [{"line": str(line), "source": line.source, "number": line.number} for line in conflict.lines]
    return {"answer": "impossible", "conflict": conflict.text(), "places": places}


def conflict_text(conflict: "Conflict") -> str:
    verdict = f"impossible ({conflict.problem.setting})"
    return f"{verdict}: no graph satisfies these lines\n{conflict}"
