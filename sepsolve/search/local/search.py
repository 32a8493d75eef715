"""Local search for one problem, in slices of work."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from sepsolve.clock import check_time
from sepsolve.graphs.axioms import NoPathBack
from sepsolve.graphs.edges import Edge
from sepsolve.search.local.annealing import Walker, anneal
from sepsolve.search.local.goals import Goal, stated_goals
from sepsolve.search.local.scores import score_afresh, scores_of
from sepsolve.search.local.space import admits, mark_cycles, space_of
from sepsolve.search.local.sweep import STEP, connect, empty_board
from sepsolve.search.requirements import Requirements

SLICE = 50_000  # the effort between two looks at the clock


class LocalSearch:
    """Seeks a graph of candidate edges that meets the problem's statements and some further goals."""

    def __init__(self, requirements: Requirements, candidates: Iterable[Edge]) -> None:
        self.candidates = list(candidates)
        self.number = number = {v: i for i, v in enumerate(requirements.problem.frame.variables)}
        self.space = space_of(requirements, self.candidates, number)
        self.axioms = [a for a in requirements.problem.graph_class.axioms if isinstance(a, NoPathBack)]
        self.stated = list(stated_goals(requirements.statements))
        self.board = empty_board(len(number))
        self.dice, self.turn = np.zeros(1, np.int64), 0
        self.further: Sequence[Goal] | None = None

    def aim(self, further: Sequence[Goal]) -> None:
        """Sets the further goals. Unless they are the same as before, all weights start again."""
        if further != self.further:
            self.further, goals = further, [*self.stated, *further]
            self.scores = scores_of(goals, self.axioms, self.number, self.space.sigma)
            self.walker = self._walker(goals)
            self._rescore()

    def _walker(self, goals: Sequence[Goal]) -> Walker:
        partners: list[list[int]] = [[] for _ in self.number]
        for case, target, _ in goals:
            members = [self.number[v] for v in (target, *case.sources[:4], *case.given[:4])]
            for v in members:
                partners[v] += members
        kept = [np.array(some, np.int64)[self.space.allowed[v, some] > 0] for v, some in enumerate(partners)]
        first = np.array([0, *accumulate(map(len, kept))], np.int64)
        focus = np.zeros(len(kept) + 2, np.int64)
        changes = np.zeros((4 + 2 * len(self.candidates), 3), np.int64)  # a move, and marks on every pair
        return Walker(self.dice, first, np.concatenate(kept), focus, changes)

    def start_from(self, edges: Iterable[Edge]) -> None:
        """Moves to this graph or, if it lies outside the space, to the empty one."""
        self.board = board = empty_board(len(self.number))
        for a, kind, b in edges:
            v, w = self.number[a], self.number[b]
            connect(board, v, w, int(board.steps[v, w] | STEP[kind] & self.space.allowed[v, w]))
        if not admits(self.space, board):
            self.board = empty_board(len(self.number))
        self._rescore()

    def _rescore(self) -> None:
        if self.space.sigma:
            mark_cycles(self.space, self.board, self.walker.changes, 0)
        if len(self.scores.cost):
            score_afresh(self.scores, self.board)

    def run(self, effort: int) -> bool:
        """Whether every goal is met within the effort, which is counted as `Refiner` counts it."""
        per_focus = 80 + self.scores.start.size // 3
        turns = 1 + SLICE // per_focus
        state = self.walker, self.space, self.board, self.scores
        for _ in range(0, effort, turns * per_focus):
            if self.scores.cost.any():
                check_time()
                self.turn = anneal(*state, self.turn, self.turn + turns)
        return not self.scores.cost.any()

    def edges(self) -> list[Edge]:
        steps, number = self.board.steps.tolist(), self.number
        return [e for e in self.candidates if steps[number[e[0]]][number[e[2]]] & STEP[e[1]]]
