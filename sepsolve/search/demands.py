"""`--like` and `only` stand for exponentially many statements. Each is spelled out when a graph breaks it."""

from collections.abc import Iterator
from itertools import combinations

from sepsolve.clock import check_time
from sepsolve.graphs.blankets import Range, inseparable_pairs, split_ranges
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import minimal_separator
from sepsolve.logic.atoms import Independent, Inseparable
from sepsolve.logic.closure import Only
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line
from sepsolve.search.equivalence import differences, smallest
from sepsolve.shrinking import shrink

SOURCE_GRAPH = "the source graph"


class Likeness:
    """The graph has exactly the separations of `source`."""

    def __init__(self, source: Graph, separation: str) -> None:
        self.source, self.separation = source, separation
        self.pairs = inseparable_pairs(source.under(separation), source.observed)
        self.near: dict[str, dict[str, None]] = {v: {} for v in source.observed}
        for a, b in self.pairs:
            self.near[a][b] = self.near[b][a] = None

    @property
    def saturated(self) -> bool:
        """Whether the source has no separation, so that inseparability is all that it demands."""
        return all(len(near) == len(self.near) - 1 for near in self.near.values())

    def may_join(self, a: str, b: str) -> bool:
        return a not in self.near or b not in self.near or b in self.near[a]

    def inseparables(self) -> Iterator[Line]:
        return (Line(Inseparable(*pair), SOURCE_GRAPH) for pair in self.pairs)

    def broken(self, graph: Graph, explicit: bool = False) -> Iterator[Line]:
        """With `explicit`, given sets are as small as they can be."""
        for difference in differences(self.source, graph, self.separation):
            x, y, given, separated_in = (
                smallest(self.source, graph, self.separation, difference) if explicit else difference
            )
            statement: Formula = Independent((x,), (y,), given)
            if separated_in == 2:
                statement = Inseparable(*sorted((x, y))) if y in self.near[x] else Not(statement)
            yield Line(statement, SOURCE_GRAPH)

    def local_lines(self) -> Iterator[Line]:
        """For each unshielded triple, a separation of its ends, and the dependences nearest to that."""
        separators: dict[tuple[str, str], tuple[str, ...]] = {}
        for middle, near in self.near.items():
            for x, y in combinations(near, 2):
                if y in self.near[x]:
                    continue
                check_time()
                if (x, y) not in separators:
                    separators[x, y] = minimal_separator(self.source, x, y, self.separation) or ()
                    yield Line(Independent((x,), (y,), separators[x, y]), SOURCE_GRAPH)
                given = separators[x, y]
                toggled = tuple(v for v in given if v != middle) if middle in given else (*given, middle)
                if not self.source.separated(x, y, toggled, self.separation):
                    yield Line(Not(Independent((x,), (y,), toggled)), SOURCE_GRAPH)
                if middle not in given:
                    yield from (
                        Line(Not(Independent((end,), (middle,), given)), SOURCE_GRAPH) for end in (x, y)
                    )


class Closedness:
    """The graph has no separation that `only` rules out."""

    def __init__(self, only: Only, observed: tuple[str, ...], separation: str) -> None:
        self.only, self.separation = only, separation
        self.ranges = list(only.dependences(observed))

    def inseparables(self) -> Iterator[Line]:
        return (self._line(Inseparable(r.x, r.y)) for r in self.ranges if not r.given and not r.never)

    def unmet(self, graph: Graph) -> Iterator[Range]:
        return split_ranges(graph, self.ranges, separable=True)

    def broken(self, graph: Graph, explicit: bool = False) -> Iterator[Line]:
        """With `explicit`, an inseparable pair appears as the one dependence that this graph breaks."""
        graph = graph.under(self.separation)
        for part in self.unmet(graph):
            if explicit or part.given or part.never:
                yield self._line(Not(Independent((part.x,), (part.y,), separator_in(graph, part))))
            else:
                yield self._line(Inseparable(part.x, part.y))

    def _line(self, formula: Formula) -> Line:
        return Line(formula, self.only.source, self.only.number)


def separator_in(graph: Graph, part: Range) -> tuple[str, ...]:
    x, y, given, never = part
    spare = set(graph.anterior([x, y, *given])) - {x, y, *given, *never}
    needed = shrink(
        [v for v in graph.observed if v in spare], lambda more: graph.separated(x, y, [*given, *more])
    )
    chosen = {*given, *needed}
    return tuple(v for v in graph.observed if v in chosen)
