"""The kernel's three searches, taking turns: for a better graph, for a proof, and for a lower bound."""

from collections import deque
from collections.abc import Callable, Iterator

from sepsolve.graphs.graph import Graph
from sepsolve.search.optimum import layout as at
from sepsolve.search.optimum.neighbourhoods import Wanderer
from sepsolve.search.optimum.standing import Standing
from sepsolve.search.optimum.translation import Translation
from sepsolve.search.optimum.tree import Tree

# Turns are measured in work and not in time, so that every run finds the same graph.
FIRST_TURN, LONGEST_TURN = 4_000_000, 100_000_000
PROVABLE = 9  # variables; with more, a proof is the exception and local search gets most of the work


class Branching:
    def __init__(self, translation: Translation, standing: Standing) -> None:
        self.translation, self.standing, self.task = translation, standing, translation.task()

    def turns(self, offer: Callable[[Graph], None]) -> Iterator[int]:
        """Never ends; yields the work of each turn. Only a faithful translation can settle the standing.

        Graphs go to `offer`, as they may otherwise break a hard line.
        """
        present = set(self.standing.graph.edges)
        wanderer = Wanderer(self.task, [i for i, e in enumerate(self.translation.edges) if e in present])
        proof, ladder = Tree(self.task, by_gain=False), Tree(self.task, by_gain=False)
        ladder.cutoff, work = 1, FIRST_TURN
        while True:
            for edges in deque(wanderer.run(work), 1):
                offer(self._graph(edges))
            if self.translation.faithful:
                provable = self.task.sizes[0] <= PROVABLE and work > 2 * FIRST_TURN
                self._descend(proof, work * 8 if provable else work // 2)
            self._climb(ladder, work // 2)
            yield work
            work = min(LONGEST_TURN, work * 3 // 2)

    def ways(self, limit: int) -> Iterator[Graph]:
        """A graph for each way to break lines at a cost up to `limit`, the best graph first."""
        standing, tree = self.standing, Tree(self.task, by_gain=False)
        yield standing.graph
        tree.cutoff, seen = min(at.HARD, limit // self.translation.scale + 1), set()
        while not tree.done:
            for _ in tree.run(LONGEST_TURN):
                if (signature := tree.signature()) not in seen:
                    seen.add(signature)
                    broken = standing.costs.broken(graph := self._graph(tree.found()))
                    if standing.costs.total(broken) <= limit and not standing.costs.alike(
                        broken, standing.broken
                    ):
                        yield graph

    def _descend(self, tree: Tree, work: int) -> None:
        standing, seen = self.standing, b""
        tree.cutoff = self._cutoff()
        for _ in () if standing.settled else tree.run(work):
            if seen != (seen := tree.signature()):  # with rounded weights, ties stay below the cutoff
                standing.offer(self._graph(tree.found()))
                tree.cutoff = self._cutoff()
        if tree.done:
            standing.prove(standing.cost)

    def _climb(self, tree: Tree, work: int) -> None:
        """Searches below ever higher cutoffs. Each that no graph gets under is a lower bound."""
        while work > 0 and not self.standing.settled:
            work += tree.spent
            for cost in tree.run(work - tree.spent):
                tree.cutoff = cost
            work -= tree.spent + 20_000
            if tree.done:
                self.standing.prove(tree.cutoff * self.translation.scale)
                higher = tree.cutoff * 2 if tree.spent < FIRST_TURN else tree.cutoff * 5 // 4 + 1
                tree.start([at.OPEN] * tree.size, min(higher, self._cutoff()))

    def _cutoff(self) -> int:
        return -(-self.standing.cost // self.translation.scale)

    def _graph(self, edges: list[int]) -> Graph:
        return self.translation.problem.frame.variant(self.translation.edges[e] for e in edges)
