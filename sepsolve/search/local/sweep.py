"""Following a table through one graph in 64 cases at once, a bit for each. Variables are numbers here.

    board = empty_board(n); connect(board, a, b, STEP[ARROW])
    sweep(rules_of(CONNECTING), board, start, given, entered)

Afterwards `entered[v, ARRIVED]` holds the cases in which a walk arrives at v.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from sepsolve.compiled import compiled
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE
from sepsolve.graphs.tables import Table

Array = NDArray[Any]  # sets of cases are int64, so that -1 is all of them
# Numba compiles a function again for each type of integer that it is given.
widened = cast(Callable[[Any], int], np.int64)

# What joins two variables is a set of steps. ON_CYCLE is the arc that sigma-separation adds to an arrow.
FORTH, BACKWARDS, ON_CYCLE = 1, 2, 16
STEP = {ARROW: FORTH, BACK: BACKWARDS, ARC: 4, LINE: 8}
ARRIVED = 3  # the column after the states of the largest table


class Board(NamedTuple):
    """A graph that can be edited."""

    steps: Array  # [v, w]: the steps that lead from v to w
    near: Array  # [v, :degree[v]]: the variables adjacent to v
    degree: Array
    queue: Array  # a ring of the variables whose cases have yet to move on; its length is a power of two
    waiting: Array  # whether each variable is in the queue


def empty_board(n: int) -> Board:
    steps, near = np.zeros((n, n), np.uint8), np.zeros((n, n), np.uint16)
    return Board(
        steps, near, np.zeros(n, np.int64), np.zeros(1 << n.bit_length(), np.uint16), np.zeros(n, bool)
    )


@cache
def rules_of(table: Table, sigma: bool = False) -> Array:
    """[steps, state, landing, whether the next variable is given]: all ones if the table allows that."""
    rules = np.zeros((2 * ON_CYCLE, ARRIVED, ARRIVED + 1, 2), np.int64)
    for state, row in enumerate(table.rows):
        for step, landings in row.items():
            having = (np.arange(len(rules)) & (STEP[step] | ON_CYCLE * (sigma and step == ARC))) > 0
            if landings[0] in table.ends:
                rules[having, state, ARRIVED] = -1
            for given, landing in enumerate(landings):
                if landing is not None:
                    rules[having, state, landing, given] = -1
    return rules


@compiled
def mirrored(steps: int) -> int:
    return steps & ~(FORTH | BACKWARDS) | (steps & FORTH) << 1 | (steps & BACKWARDS) >> 1


@compiled
def connect(board: Board, a: int, b: int, steps: int) -> None:
    """Replaces all edges between a and b."""
    before, near, degree = board.steps[a, b], board.near, board.degree
    board.steps[a, b], board.steps[b, a] = steps, mirrored(steps)
    for v, w in ((a, b), (b, a)):
        if steps and not before:
            near[v, degree[v]] = w
            degree[v] += 1
        elif before and not steps:
            degree[v] -= 1
            for i in range(degree[v]):
                if near[v, i] == w:
                    near[v, i] = near[v, degree[v]]


@compiled
def carried(rules: Array, steps: int, entered: Array, v: int, landing: int, given: int) -> int:
    """The cases that these steps take from v to `landing`, at a variable that is given in `given`."""
    plain = stopped = 0
    for state in range(ARRIVED):
        plain |= entered[v, state] & rules[steps, state, landing, 0]
        stopped |= entered[v, state] & rules[steps, state, landing, 1]
    return plain & ~given | stopped & given


@compiled
def flood(rules: Array, board: Board, given: Array, entered: Array) -> None:
    """Adds to `entered` all that follows from the cases of the variables that are marked as waiting."""
    steps, near, degree, queue, waiting = board
    head, tail, ring = 0, 0, len(queue) - 1
    for v in range(len(waiting)):
        queue[tail] = v
        tail += waiting[v]
    while head < tail:
        v = widened(queue[head & ring])
        head += 1
        waiting[v] = False
        for i in range(degree[v]):
            w, fresh = near[v, i], 0
            for landing in range(ARRIVED + 1):
                more = carried(rules, widened(steps[v, w]), entered, v, landing, given[w])
                if landing != ARRIVED:
                    fresh |= more & ~entered[w, landing]
                entered[w, landing] |= more
            queue[tail & ring] = w
            tail += (fresh != 0) & ~waiting[w]
            waiting[w] |= fresh != 0


@compiled
def sweep(rules: Array, board: Board, start: Array, given: Array, entered: Array) -> None:
    """Fills `entered[v, state]`, from the cases in which each variable is a source and is given."""
    for v in range(len(start)):
        for state in range(ARRIVED + 1):
            entered[v, state] = 0
        entered[v, 0], board.waiting[v] = start[v], start[v] != 0
    flood(rules, board, given, entered)
