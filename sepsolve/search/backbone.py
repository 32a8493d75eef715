"""Which features every graph of a set has, which some have, and which none has, without listing the set."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from math import inf
from random import Random
from typing import Generic, TypeVar

from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.search.finder import Finder
from sepsolve.search.refiner import OutOfEffort

F = TypeVar("F", bound=Hashable)


class Backbone(Generic[F]):
    """`always` and `possible` cover the graphs seen so far. After `settle` they cover the whole set."""

    def __init__(self, features: Callable[[Graph], Iterable[F]], graphs: Iterable[Graph]) -> None:
        self.features = features
        first, *others = graphs
        self.always = set(features(first))
        self.possible = set(self.always)
        self._proved: set[F] = set()
        for graph in others:
            self.see(graph)

    def see(self, graph: Graph) -> None:
        present = set(self.features(graph))
        self.always &= present
        self.possible |= present

    def unsettled(self, features: Iterable[F]) -> Iterator[F]:
        unvaried = (f for f in features if f in self.always or f not in self.possible)
        return (feature for feature in unvaried if feature not in self._proved)

    def settle(
        self,
        finder: Finder,
        features: Iterable[F],
        literal: Callable[[F], int],
        hint: Callable[[], Iterable[Edge]],
        effort: float = inf,
    ) -> Iterator[Graph]:
        """Tries to flip each feature that has not varied yet, and yields the graphs that do.

        A hard one waits for the others, whose graphs often flip it and whose refusals narrow its search.
        It stops early once the finder has spent `effort` in all.
        """
        waiting, turns = list(features), 1
        while waiting:
            features, waiting = waiting, []
            for feature in self.unsettled(features):
                if finder.refiner.effort() >= effort:
                    return
                flipped = -literal(feature) if feature in self.always else literal(feature)
                finder.prefer(hint())
                try:
                    graph = finder.find(flipped, turns=turns)
                except OutOfEffort:
                    waiting.append(feature)
                    continue
                if graph:
                    self.see(graph)
                    yield graph
                else:
                    self._proved.add(feature)
                    finder.learn(-flipped)
            turns += 2


class EdgeBounds(Backbone[Edge]):
    def __init__(self, finder: Finder, first: Graph) -> None:
        super().__init__(lambda graph: graph.edges, [first])
        self.finder, self.graphs = finder, [first]
        self._batch: set[Edge] = set()
        self._rng = Random(0)

    def tighten(self, effort: float = inf) -> Iterator[Graph]:
        edges = self.finder.edges
        for graph in self.settle(self.finder, edges, edges.__getitem__, self._hint, effort):
            self.graphs.append(graph)
            yield graph

    def _hint(self) -> Iterable[Edge]:
        """The latest graph, less a batch of the edges that no graph has lacked so far.

        The batch grows while the solver accepts it, so that one graph settles many edges.
        """
        latest, size = self.graphs[-1].edges, len(self._batch)
        size = 2 * size + 1 if self._batch.isdisjoint(latest) else size // 2
        unshaken = [e for e in latest if e in self.always and e not in self.finder.settled]
        self._batch = set(self._rng.sample(unshaken, min(size, len(unshaken))))
        return [e for e in latest if e not in self._batch]
