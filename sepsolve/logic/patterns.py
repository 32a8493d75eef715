"""What a pattern or a PAG says of the graphs that it stands for."""

from itertools import combinations

from sepsolve.graphs.classes import DAG, MAG, SELECTION_MAG, GraphClass
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, edge
from sepsolve.graphs.pattern import CIRCLE, HEAD, MARKS, TAIL, Pattern
from sepsolve.logic.atoms import Adjacent, HasEdge
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.logic.passage import Passage


def pattern_class(pattern: Pattern) -> GraphClass:
    if pattern.kind == "pdag":
        return DAG
    selection = any(HEAD not in link[1:3] and TAIL in link[1:3] for link in pattern.links)
    return SELECTION_MAG if selection else MAG


def marks(pattern: Pattern) -> Passage:
    """Each link is an edge with the marks that are known."""
    passage = Passage(pattern.source)
    for a, at_a, at_b, b in pattern.links:
        passage.add(Adjacent(a, b) if at_a == at_b == CIRCLE else _marked(pattern, a, at_a, at_b, b))
    return passage


def members(pattern: Pattern) -> Passage:
    """The marks, no other edges, and no unshielded collider that is not shown or allowed."""
    passage = marks(pattern)
    ends: dict[str, dict[str, str]] = {v: {} for v in pattern.variables}  # the mark at v of its link to w
    for a, at_a, at_b, b in pattern.links:
        ends[a][b], ends[b][a] = at_a, at_b
    ambiguous = {*pattern.ambiguous, *(triple[::-1] for triple in pattern.ambiguous)}
    for v, near in ends.items():
        for a, b in combinations(near, 2):
            if (a, v, b) in ambiguous:
                continue
            if b not in ends[a] and CIRCLE in (near[a], near[b]) and TAIL not in (near[a], near[b]):
                passage.add(Not(And(tuple(_marked(pattern, w, CIRCLE, HEAD, v) for w in (a, b)))))
    for a, b in combinations(pattern.variables, 2):
        if b not in ends[a]:
            passage.add(Not(Adjacent(a, b)))
    passage.variables = pattern.variables
    return passage


def _marked(pattern: Pattern, a: str, at_a: str, at_b: str, b: str) -> Formula:
    every = ARROW, BACK, ARC, LINE
    steps = [s for s in every if at_a in (MARKS[s][0], CIRCLE) and at_b in (MARKS[s][1], CIRCLE)]
    if pattern.kind == "pdag" and len(steps) > 1:
        steps = [s for s in steps if s in (ARROW, BACK)]
    edges = tuple(HasEdge(edge(a, step, b)) for step in steps)
    return edges[0] if len(edges) == 1 else Or(edges)
