"""The graphs that local search may visit: candidate edges, within limits on their number."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from sepsolve.compiled import compiled
from sepsolve.graphs.axioms import no_arrowhead_at_a_line
from sepsolve.graphs.edges import ARC, BACK, LINE, REVERSED, Edge
from sepsolve.graphs.tables import ANCESTRY, along
from sepsolve.logic.atoms import MaxEdges, MaxParents
from sepsolve.search.local.sweep import (
    ARRIVED,
    BACKWARDS,
    FORTH,
    ON_CYCLE,
    STEP,
    Array,
    Board,
    connect,
    mirrored,
    rules_of,
    sweep,
    widened,
)
from sepsolve.search.requirements import Requirements

HEADS, LINES = STEP[BACK] | STEP[ARC], STEP[LINE]


class Space(NamedTuple):
    allowed: Array  # [v, w]: the steps that may lead from v to w
    lines_meet_heads: bool
    most_parents: int
    most_edges: int
    sigma: bool
    ancestry: Array  # the rules, and room, for the sweeps that find cycles
    start: Array
    nothing: Array
    entered: Array


def steps_matrix(edges: Iterable[Edge], number: Mapping[str, int]) -> Array:
    steps = np.zeros((len(number), len(number)), np.uint8)
    for a, kind, b in edges:
        steps[number[a], number[b]] |= STEP[kind]
        steps[number[b], number[a]] |= STEP[REVERSED[kind]]
    return steps


def space_of(requirements: Requirements, candidates: Iterable[Edge], number: Mapping[str, int]) -> Space:
    problem, n = requirements.problem, len(number)
    rest = [formula for formula, _ in requirements.statements.rest]
    return Space(
        steps_matrix(candidates, number),
        no_arrowhead_at_a_line not in problem.graph_class.axioms,
        min([n, *(formula.limit for formula in rest if isinstance(formula, MaxParents))]),
        min([2 * n * n, *(formula.limit for formula in rest if isinstance(formula, MaxEdges))]),
        problem.separation == "sigma",
        rules_of(along(*ANCESTRY)),
        np.zeros(n, np.int64),
        np.zeros(n, np.int64),
        np.zeros((n, ARRIVED + 1), np.int64),
    )


@compiled
def edges_in(steps: int) -> int:
    return (steps & 1) + (steps >> 1 & 1) + (steps >> 2 & 1) + (steps >> 3 & 1)


@compiled
def admits(space: Space, board: Board) -> bool:
    ends = 0
    for v in range(len(board.degree)):
        parents = seen = 0
        for i in range(board.degree[v]):
            steps = widened(board.steps[v, board.near[v, i]])
            parents += steps & BACKWARDS != 0
            ends += edges_in(steps)
            seen |= steps
        if parents > space.most_parents or (seen & LINES and seen & HEADS and not space.lines_meet_heads):
            return False
    return ends <= 2 * space.most_edges


@compiled
def change(board: Board, changes: Array, count: int, a: int, b: int, steps: int) -> int:
    """Sets the steps from a to b, and adds the former ones to the first `count` changes, from both ends."""
    former = widened(board.steps[a, b])
    changes[count, 0], changes[count, 1], changes[count, 2] = a, b, former
    changes[count + 1, 0], changes[count + 1, 1], changes[count + 1, 2] = b, a, mirrored(former)
    connect(board, a, b, steps)
    return count + 2


@compiled
def mark_cycles(space: Space, board: Board, changes: Array, count: int) -> int:
    """Puts the mark of sigma-separation on just the arrows that lie on cycles."""
    n = len(board.degree)
    for first in range(0, n, 64):
        for v in range(n):
            space.start[v] = 1 << (v - first) if 0 <= v - first < 64 else 0
        sweep(space.ancestry, board, space.start, space.nothing, space.entered)
        for w in range(first, min(n, first + 64)):
            for i in range(board.degree[w]):
                v = widened(board.near[w, i])
                steps = widened(board.steps[v, w])
                if steps & FORTH or not steps & BACKWARDS:
                    cyclic = steps & FORTH and space.entered[v, ARRIVED] & space.start[w]
                    marked = steps | ON_CYCLE if cyclic else steps & ~ON_CYCLE
                    if marked != steps:
                        count = change(board, changes, count, v, w, marked)
    return count
