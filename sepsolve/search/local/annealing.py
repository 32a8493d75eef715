"""Annealing over the edges, near one broken goal at a time, while the weights of broken goals grow."""

from math import log
from typing import NamedTuple

import numpy as np

from sepsolve.compiled import compiled
from sepsolve.search.local.scores import Scores, adopt, breaches, broken, lowest, try_word, weigh
from sepsolve.search.local.space import Space, admits, change, edges_in, mark_cycles
from sepsolve.search.local.sweep import ARRIVED, ON_CYCLE, Array, Board, connect, widened

TEMPERATURE = 0.4  # in units of the least weight
EDGE_COST = 1.0  # edges that no goal needs stand in the way of later moves
MOVES_PER_FOCUS = 16
FOCUSES_PER_GROWTH = 8
FOCUSES_PER_DECAY = 1000


class Walker(NamedTuple):
    dice: Array  # the state of the random numbers
    first_partner: Array  # partners[first_partner[v] : first_partner[v + 1]] share a goal with v
    partners: Array
    focus: Array  # room for the variables of one goal
    changes: Array


@compiled
def below(dice: Array, limit: int) -> int:
    """A random number, from a linear congruential generator. Numba's own is shared by all its users."""
    dice[0] = dice[0] * 6364136223846793005 + 1442695040888963407
    return int((dice[0] >> 33 & 0x7FFFFFFF) * limit >> 31)


@compiled
def neighbour(dice: Array, board: Board, v: int) -> int:
    return widened(board.near[v, below(dice, board.degree[v])]) if board.degree[v] else v


@compiled
def choose_focus(walker: Walker, scores: Scores, board: Board, turn: int) -> tuple[int, int]:
    """Updates the weights and draws a broken goal. Returns its word and the number of its variables."""
    if turn % FOCUSES_PER_DECAY == 0:
        for place in np.ndindex(scores.extra.shape):
            scores.extra[place] = scores.extra[place] * 7 // 8
    seen = chosen = case = 0
    for word in range(len(scores.cost)):
        if not scores.cost[word]:
            continue
        for v in range(len(board.degree)):
            unwanted = scores.unwanted[word, v] | breaches(scores, board, word, v)
            cases = broken(scores.entered[word, v, ARRIVED], scores.wanted[word, v], unwanted)
            while cases:
                scores.extra[word, v, lowest(cases)] += turn % FOCUSES_PER_GROWTH == 0
                seen += 1
                if not below(walker.dice, seen):
                    chosen, case, walker.focus[0] = word, lowest(cases), v
                cases &= cases - 1
        scores.cost[word] = weigh(scores, board, scores.entered, word)
    size = 1
    for v in range(scores.start.shape[1]):
        if (scores.start[chosen, v] | scores.given[chosen, v]) >> case & 1:
            walker.focus[size] = v
            size += 1
    return chosen, size


@compiled
def move(walker: Walker, space: Space, board: Board, a: int, size: int) -> int:
    """Changes the edges between a and one other variable, or moves an edge of a. Counts the changes."""
    dice, way = walker.dice, below(walker.dice, 100)
    first, last = walker.first_partner[a], walker.first_partner[a + 1]
    b = through = neighbour(dice, board, a)
    if way < 3:
        b = below(dice, len(board.degree))
    elif way < 20:
        b = walker.focus[below(dice, size)]
    elif way < 35:
        b = neighbour(dice, board, through)
    elif way < 70 and last > first:
        b = walker.partners[first + below(dice, last - first)]
    count = widened(0)
    if not space.allowed[a, b]:
        return count
    former, step = board.steps[a, b] & ~ON_CYCLE, 0
    while not step & space.allowed[a, b]:
        step = 1 << below(dice, 4)
    way = below(dice, 100)
    if not former and through != a and way < 40:
        count = change(board, walker.changes, count, a, through, count)
    steps = former ^ step if way < 20 or former == step else 0 if former and way < 40 else step
    return change(board, walker.changes, count, a, b, steps)


@compiled
def accepts(scores: Scores, board: Board, changes: Array, slack: float, focus: int, focused: bool) -> bool:
    """Whether the cost has risen by at most `slack`. A focused move may not raise that of its own word."""
    cost = try_word(scores, board, focus, changes)
    if focused and cost > scores.cost[focus]:
        return False
    words, room = len(scores.cost), slack - cost
    for word in range(words):
        room += scores.cost[word]
    removing = changes[0, 2] != 0
    for turn in range(2 * words):  # first the words that could gain, then those most likely to lose
        word = words - 1 - turn % words if removing else turn % words
        if room >= 0 and word != focus and (scores.cost[word] > 0) == (turn < words):
            room -= try_word(scores, board, word, changes)
    return room >= 0


@compiled
def anneal(walker: Walker, space: Space, board: Board, scores: Scores, first: int, last: int) -> int:
    """Takes the focuses with these numbers, or fewer if no goal is broken. Returns the next number."""
    dice, changes = walker.dice, walker.changes
    for turn in range(first, last):
        if not scores.cost.any():
            return turn
        word, size = choose_focus(walker, scores, board, turn)
        for _ in range(MOVES_PER_FOCUS):
            focused = below(dice, 100) < 70
            a = walker.focus[below(dice, size)] if focused else below(dice, len(board.degree))
            while below(dice, 100) < 45:
                a = neighbour(dice, board, a)
            count = move(walker, space, board, a, size)
            if not count:
                continue
            slack = -TEMPERATURE * log((1 + below(dice, 1 << 20)) / (1 << 20))
            for i in range(0, count, 2):
                now = widened(board.steps[changes[i, 0], changes[i, 1]])
                slack -= EDGE_COST * (edges_in(now) - edges_in(changes[i, 2]))
            if space.sigma:
                count = mark_cycles(space, board, changes, count)
            if accepts(scores, board, changes[:count], slack, word, focused) and admits(space, board):
                adopt(scores)
                if not scores.cost.any():
                    return turn + 1
            else:
                for i in range(count - 2, -1, -2):
                    connect(board, changes[i, 0], changes[i, 1], changes[i, 2])
    return last
