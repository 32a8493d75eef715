"""The separations that a graph implies."""

from collections.abc import Iterator
from itertools import combinations

from sepsolve.graphs.blankets import Range, blanket, cases_of, split_ranges
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import minimal_separator
from sepsolve.graphs.walks import bits

Triple = tuple[str, str, tuple[str, ...]]
AT_ONCE = 10


def one_for_each_pair(graph: Graph, separation: str) -> Iterator[Triple]:
    """A minimal separator for each pair that has one."""
    for x, y in combinations(graph.observed, 2):
        if (given := minimal_separator(graph, x, y, separation)) is not None:
            yield x, y, given


def every_separation(graph: Graph, separation: str) -> Iterator[Triple]:
    """Each pair in turn, with all its separators.

    Branches that hold none are cut, so the delay between two is polynomial. The last few variables
    are decided in all ways at once.
    """
    graph = graph.under(separation)
    pairs = (Range(x, y) for x, y in combinations(graph.observed, 2))
    for x, y, _, _ in split_ranges(graph, pairs, separable=True):
        rest = [v for v in graph.observed if v not in (x, y)]
        first, last = rest[:-AT_ONCE], rest[-AT_ONCE:]
        endings = [given for size in range(len(last) + 1) for given in combinations(last, size)]
        cases, every = cases_of(endings), (1 << len(endings)) - 1
        todo = [Range(x, y)]
        while todo:
            part = todo.pop()
            if not any(split_ranges(graph, [part], separable=True)):
                continue
            if (decided := len(part.given) + len(part.never)) < len(first):
                v = first[decided]
                todo += [part._replace(given=(*part.given, v)), part._replace(never=(*part.never, v))]
            else:
                connected = blanket(graph, {x: every}, cases | dict.fromkeys(part.given, every)).get(y, 0)
                yield from ((x, y, part.given + endings[i]) for i in bits(every & ~connected))
