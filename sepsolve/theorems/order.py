"""Topological order and connected components, with nothing that depends on how strings hash."""

from collections.abc import Iterable, Mapping, Sequence

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARROW, Edge

Parents = dict[str, dict[str, None]]  # each inner dictionary is an ordered set


def parents_in_order(variables: Sequence[str], arrows: Iterable[Edge]) -> Parents | None:
    """The parents of each variable, parents first. None if the edges are not those of a DAG."""
    check_time()
    waiting: Parents = {v: {} for v in reversed(variables)}
    for a, kind, b in arrows:
        if kind != ARROW:
            return None
        waiting[b][a] = None
    done: Parents = {}
    path = []
    while waiting:
        v, parents = waiting.popitem()
        unseen = iter(parents)
        while True:
            for a in unseen:
                if a not in done:
                    if a not in waiting:
                        return None
                    path.append((v, parents, unseen))
                    v, parents = a, waiting.pop(a)
                    unseen = iter(parents)
                    break
            else:
                done[v] = parents
                if not path:
                    break
                v, parents, unseen = path.pop()
    return done


def components(near: Mapping[str, Iterable[str]]) -> list[list[str]]:
    """The connected components. They and their members keep the order of the keys."""
    check_time()
    if len(parts := breadth_first_parts(near, near)) == 1:
        return [list(near)]
    number = {v: i for i, part in enumerate(parts) for v in part}
    members: dict[int, list[str]] = {}
    for v in near:
        members.setdefault(number[v], []).append(v)
    return list(members.values())


def breadth_first_parts(near: Mapping[str, Iterable[str]], among: Iterable[str]) -> list[list[str]]:
    """The connected components among some variables, each as it is reached from the last one left."""
    unseen, parts = dict.fromkeys(among), []
    while unseen:
        parts.append(part := [unseen.popitem()[0]])
        for v in part:
            for w in near[v]:
                if w in unseen:
                    del unseen[w]
                    part.append(w)
    return parts
