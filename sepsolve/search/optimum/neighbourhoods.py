"""Local search: the edges around a few variables are chosen afresh, by branch and bound; the rest stay."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from sepsolve.search.optimum import layout as at
from sepsolve.search.optimum.tree import Tree

STEPS = 200  # for each variable, in one cooling
HEAT = 0.25  # a step may worsen the graph by about this share of the cost for each variable


class Wanderer:
    """Anneals over such steps. Each must give up an edge, so that it moves among equivalent graphs too."""

    def __init__(self, task: at.Task, start: list[int]) -> None:
        self.n, words = task.sizes[:2]
        self.step_work = 400 * self.n * (words + 8)
        self.tree, self.rng = Tree(task, by_gain=True), Random(0)
        self.ends = [1 << a | 1 << b for a, b in zip(task.edges[1::3], task.edges[2::3], strict=True)]
        self.edges, self.cost, self.least = start, at.HARD, at.HARD
        self.cooling = cycle(range(STEPS * self.n, 0, -1))

    def run(self, work: int) -> Iterator[list[int]]:
        """The edges of each graph that beats all its earlier ones."""
        tree = self.tree
        while work > 0:
            heat = HEAT * self.least / self.n * next(self.cooling) / (STEPS * self.n)
            tree.start(self._loosened(), min(at.HARD, self.cost + 1 + int(heat * self.rng.expovariate(1))))
            for cost in tree.run(self.step_work):
                tree.cutoff, self.cost, self.edges = cost, cost, tree.found()
            work -= tree.spent + 100 * len(self.ends) + 30_000  # the rest is for this loop
            if self.cost < self.least:
                self.least = self.cost
                yield self.edges

    def _loosened(self) -> list[int]:
        """Opens the pairs among some variables, and at times the edges that lead away from them."""
        rng, pairs = self.rng, [self.ends[e] for e in self.edges]
        inside = 1 << rng.randrange(self.n)
        for _ in range(rng.randint(2, 4)):
            border = [pair for pair in pairs if pair & inside and pair & ~inside]
            inside |= rng.choice(border) if border and rng.random() < 0.7 else 1 << rng.randrange(self.n)
        leaving = {pair for pair in pairs if pair & inside} if rng.random() < 0.4 else ()
        status = [at.OUT if pair & ~inside and pair not in leaving else at.OPEN for pair in self.ends]
        loose = [e for e in self.edges if status[e] == at.OPEN]
        for e in self.edges:
            status[e] = at.OPEN if status[e] == at.OPEN else at.IN
        if loose and self.cost < at.HARD:
            status[rng.choice(loose)] = at.OUT
        return status
