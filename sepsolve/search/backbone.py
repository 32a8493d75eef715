"""Which features every graph of a set has, which some have, and which none has, without listing the set."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph
from sepsolve.search.finder import Finder

F = TypeVar("F", bound=Hashable)


class Backbone(Generic[F]):
    """`always` and `possible` cover the graphs seen so far. After `settle` they cover the whole set."""

    def __init__(self, features: Callable[[Graph], Iterable[F]], graphs: Iterable[Graph]) -> None:
        self.features = features
        first, *others = graphs
        self.always = set(features(first))
        self.possible = set(self.always)
        for graph in others:
            self.see(graph)

    def see(self, graph: Graph) -> None:
        present = set(self.features(graph))
        self.always &= present
        self.possible |= present

    def settle(
        self,
        finder: Finder,
        features: Iterable[F],
        literal: Callable[[F], int],
        hint: Callable[[], Iterable[Edge]],
    ) -> Iterator[Graph]:
        """Tries to flip each feature that has not varied yet, and yields the graphs that do."""
        for feature in features:
            if feature in self.always or feature not in self.possible:
                flipped = -literal(feature) if feature in self.always else literal(feature)
                finder.prefer(hint())
                if graph := finder.find(flipped):
                    self.see(graph)
                    yield graph
                else:
                    finder.learn(-flipped)


class EdgeBounds(Backbone[Edge]):
    def __init__(self, finder: Finder, first: Graph) -> None:
        super().__init__(lambda graph: graph.edges, [first])
        self.finder, self.graphs = finder, [first]

    def tighten(self) -> Iterator[Graph]:
        edges = self.finder.edges
        for graph in self.settle(self.finder, edges, edges.__getitem__, self._hint):
            self.graphs.append(graph)
            yield graph

    def _hint(self) -> Iterable[Edge]:
        return self.graphs[-1].edges
