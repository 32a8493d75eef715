"""The weight of the goals that a graph breaks, kept up to date as its edges change."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sepsolve.clock import check_time
from sepsolve.compiled import compiled
from sepsolve.graphs.axioms import NoPathBack
from sepsolve.graphs.tables import along
from sepsolve.search.local.goals import Case, Goal
from sepsolve.search.local.sweep import ARRIVED, STEP, Array, Board, carried, flood, rules_of, sweep, widened

WORD = 64


class Scores(NamedTuple):
    """Cases in words of 64. Each array is indexed by word, and most then by variable."""

    rules: Array
    closing: Array  # for an axiom: no walk may arrive where one of these steps leads back to its source
    start: Array
    given: Array
    wanted: Array  # the cases in which a walk must arrive
    unwanted: Array
    extra: Array  # [word, v, case]: the weight of a goal, less one
    entered: Array
    cost: Array
    trial: Array  # `entered` and `cost` after a move that is being tried
    trial_cost: Array  # negative where the move changes nothing


def scores_of(
    goals: Iterable[Goal], axioms: Iterable[NoPathBack], number: Mapping[str, int], sigma: bool
) -> Scores:
    """Cases that an added edge can break come first, and those that a removed one can break last."""
    by_case: dict[Case, list[Goal]] = {}
    for goal in goals:
        by_case.setdefault(goal.case, []).append(goal)
    cases = sorted(by_case, key=lambda c: (c.table.name, all(g.arrives for g in by_case[c]), c.sources))
    groups = [(STEP[axiom.kind], [Case(along(*axiom.path), (v,), ()) for v in number]) for axiom in axioms]
    groups += ((0, list(group)) for _, group in groupby(cases, lambda case: case.table))
    words = [(step, group[i : i + WORD]) for step, group in groups for i in range(0, len(group), WORD)]
    shape = len(words), len(number)
    masks = np.zeros((4, *shape), np.uint64)
    for word, (_, members) in enumerate(words):
        check_time()
        rows = start, given, wanted, unwanted = [[0] * len(number) for _ in masks]
        for position, case in enumerate(members):
            marked = [(start, v) for v in case.sources] + [(given, v) for v in case.given]
            marked += ((wanted if g.arrives else unwanted, g.target) for g in by_case.get(case, ()))
            for row, v in marked:
                row[number[v]] |= 1 << position
        masks[:, word] = np.array(rows, np.uint64)
    rules = np.array([rules_of(members[0].table, sigma) for _, members in words])
    closing = np.array([step for step, _ in words], np.int64)
    entered, cost = np.zeros((*shape, ARRIVED + 1), np.int64), np.zeros(len(words), np.int64)
    extra = np.zeros((*shape, WORD), np.int32)
    return Scores._make(
        [rules, closing, *masks.view(np.int64), extra, entered, cost, entered.copy(), cost.copy()]
    )


@compiled
def lowest(cases: int) -> int:
    """The position of the lowest one."""
    position = 0
    for width in (32, 16, 8, 4, 2, 1):
        if not cases >> position & ((1 << width) - 1):
            position += width
    return position


@compiled
def breaches(scores: Scores, board: Board, word: int, v: int) -> int:
    """The cases in which an arrival at v breaks an axiom."""
    cases = 0
    for i in range(board.degree[v]):
        if board.steps[v, board.near[v, i]] & scores.closing[word]:
            cases |= scores.start[word, board.near[v, i]]
    return cases


@compiled
def broken(arrived: int, wanted: int, unwanted: int) -> int:
    return arrived & unwanted | ~arrived & wanted


@compiled
def weigh(scores: Scores, board: Board, entered: Array, word: int) -> int:
    cost = 0
    for v in range(entered.shape[1]):
        unwanted = breaches(scores, board, word, v) if scores.closing[word] else scores.unwanted[word, v]
        cases = broken(entered[word, v, ARRIVED], scores.wanted[word, v], unwanted)
        while cases:
            cost += 1 + scores.extra[word, v, lowest(cases)]
            cases &= cases - 1
    return cost


@compiled
def score_afresh(scores: Scores, board: Board) -> None:
    for word in range(len(scores.cost)):
        sweep(scores.rules[word], board, scores.start[word], scores.given[word], scores.entered[word])
        scores.cost[word] = weigh(scores, board, scores.entered, word)


@compiled
def try_word(scores: Scores, board: Board, word: int, changes: Array) -> int:
    """The word's cost now that each (v, w, former steps) of `changes` has changed.

    A case starts again only if one of its walks used a step that is gone. The others go on from there.
    """
    rules, entered, trial = scores.rules[word], scores.entered[word], scores.trial[word]
    start, given = scores.start[word], scores.given[word]
    lost = gained = 0
    for change in range(len(changes)):
        v, w = changes[change, 0], changes[change, 1]
        steps = widened(board.steps[v, w])
        for landing in range(ARRIVED + 1):
            lost |= carried(rules, changes[change, 2] & ~steps, entered, v, landing, given[w])
            gained |= carried(rules, steps, entered, v, landing, given[w]) & ~entered[w, landing]
    if not lost | gained | scores.closing[word]:
        scores.trial_cost[word] = -1
        return int(scores.cost[word])
    for v in range(len(start)):
        for state in range(ARRIVED + 1):
            trial[v, state] = entered[v, state] & ~lost
        trial[v, 0] |= start[v]
        board.waiting[v] = start[v] & lost != 0
    for change in range(len(changes)):
        board.waiting[changes[change, 0]] = True
    flood(rules, board, given, trial)
    scores.trial_cost[word] = cost = weigh(scores, board, scores.trial, word)
    return cost


@compiled
def adopt(scores: Scores) -> None:
    """Keeps a trial that has been run on every word."""
    for word in range(len(scores.cost)):
        if scores.trial_cost[word] >= 0:
            scores.cost[word] = scores.trial_cost[word]
            for v in range(scores.entered.shape[1]):
                for state in range(ARRIVED + 1):
                    scores.entered[word, v, state] = scores.trial[word, v, state]
