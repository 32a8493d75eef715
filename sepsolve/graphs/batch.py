"""Many separation queries, given as arrays of positions in `graph.variables`."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.blankets import blanket
from sepsolve.graphs.graph import Graph, check_statement

FEW_VARIABLES = 100  # up to here one bit-parallel sweep beats a search for each query
WORK_PER_CALL = 1 << 25  # queries times the size of the graph; time limits act between calls


def separated_many(graph: Graph, x: ArrayLike, y: ArrayLike, given: ArrayLike | None) -> NDArray[np.bool_]:
    queries = _queries(graph, x, y, given)
    verdicts = np.empty(len(queries), np.bool_)
    test = _sweep if len(graph.variables) <= FEW_VARIABLES else _search
    size = 1 + WORK_PER_CALL // (len(graph.variables) + len(graph.edges) + 1)
    for start in range(0, len(queries), size):
        check_time()
        verdicts[start : start + size] = test(graph, queries[start : start + size])
    return verdicts


def _queries(graph: Graph, x: ArrayLike, y: ArrayLike, given: ArrayLike | None) -> NDArray[np.int32]:
    try:
        parts = [np.asarray(part) for part in (x, y, given) if part is not None]
        if (
            any(part.size and part.dtype.kind not in "iu" for part in parts)
            or parts[0].ndim + parts[1].ndim != 2
        ):
            raise ValueError
        queries = np.column_stack(parts)
    except ValueError:
        raise InputError(
            "give integer arrays: x and y of one length, and a row of given for each entry"
        ) from None
    if queries.size and (
        queries[:, :2].min() < 0 or queries.min() < -1 or queries.max() >= len(graph.variables)
    ):
        raise InputError(f"positions run from 0 to {len(graph.variables) - 1}; in given, -1 is padding")
    queries = np.ascontiguousarray(queries, np.int32)
    if graph.observed != graph.variables:
        graph.check_observed(graph.variables[i] for i in np.unique(queries) if i >= 0)
    return queries


def _refuse(graph: Graph, query: NDArray[np.int32]) -> None:
    x, y, *given = (graph.variables[i] for i in query if i >= 0)
    check_statement([x], [y], given)


def _sweep(graph: Graph, queries: NDArray[np.int32]) -> NDArray[np.bool_]:
    size, cases = len(queries), np.arange(len(queries))
    roles = np.zeros((3, len(graph.variables) + 1, size), np.bool_)  # padding falls on the spare last row
    for column in range(queries.shape[1]):
        roles[min(column, 2), queries[:, column], cases] = True
    named, filled = roles[:, :-1].any(axis=0), queries >= 0
    if np.count_nonzero(named) != np.count_nonzero(filled):
        _refuse(graph, queries[np.argmax(named.sum(axis=0) != filled.sum(axis=1))])
    sources, targets, given = (
        {v: int.from_bytes(row, "little") for v, row in zip(graph.variables, rows, strict=False)}
        for rows in np.packbits(roles, axis=2, bitorder="little")
    )
    connected = 0
    for v, arrived in blanket(graph, sources, given).items():
        connected |= arrived & targets[v]
    packed = np.frombuffer(connected.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little") == 0  # type: ignore[no-any-return]


def _search(graph: Graph, queries: NDArray[np.int32]) -> NDArray[np.bool_]:
    from sepsolve.graphs.packed import REPEATED, SEPARATED

    verdicts = graph.packed.many(queries)
    if verdicts.max() == REPEATED:
        _refuse(graph, queries[verdicts.argmax()])
    return verdicts == SEPARATED  # type: ignore[no-any-return]
