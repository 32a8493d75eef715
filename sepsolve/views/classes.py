"""Comparisons of classes, as text and as JSON."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.classes import CLASSES
from sepsolve.graphs.graph import Graph
from sepsolve.search.answers import Conflict
from sepsolve.views.remarks import fit_remark

if TYPE_CHECKING:
    from sepsolve.search.census import Census

MOST_LINES = 60  # of a conflict that is shown in a row


def classification_text(source: Graph, separation: str, found: Mapping[str, Graph | Conflict]) -> str:
    rows = {}
    for name, each in found.items():
        label = f"{name} ({separation}-separation)" if CLASSES[name].cyclic else name
        if isinstance(each, Conflict):
            rows[label] = f"impossible  {_clash(each)}"
        else:
            rows[label] = f"found       {'the graph itself' if each == source else each}"
    width = max(map(len, rows))
    graphs = [each for each in found.values() if isinstance(each, Graph)]
    remark = fit_remark(source, *graphs) if graphs else []
    return "\n".join([*(f"{label:{width}}  {row}" for label, row in rows.items()), *remark])


def census_text(census: "Census") -> str:
    lines = [str(census)]
    for model in census.inexpressible:
        lines += [f"{model.graph}  ({model.labellings:,} labelled)", f"  {_clash(model.conflict)}"]
    return "\n".join(lines)


def census_json(census: "Census") -> dict[str, object]:
    data: dict[str, object] = {"graphs": census.graphs, "models": census.models}
    if census.not_in:
        data["not_in"] = census.not_in
        data["labelled"] = census.labelled
        data["inexpressible"] = [
            {"graph": to_json(model.graph), "labellings": model.labellings, "conflict": model.conflict.text()}
            for model in census.inexpressible
        ]
    return data


def _clash(conflict: Conflict) -> str:
    if len(conflict.lines) > MOST_LINES:
        return f"{len(conflict.lines)} lines, which 'find --like' prints"
    return "; ".join(map(str, conflict.lines))
