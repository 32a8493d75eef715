"""The separations that a graph implies."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_

from sepsolve.clock import check_time
from sepsolve.graphs.blankets import Range, anterior_cases, batches, blanket, cases_of, split_ranges
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.walks import bits

Triple = tuple[str, str, tuple[str, ...]]
AT_ONCE = 10


def one_for_each_pair(graph: Graph, separation: str) -> Iterator[Triple]:
    """For each pair that has one, the minimal separator nearest to its first variable.

    That is the blanket of x among the variables anterior to the pair, cut down to the blanket of y in it.
    """
    graph = graph.under(separation)
    for pairs in batches(graph, combinations(graph.observed, 2)):
        xs, ys = (cases_of([[pair[side]] for pair in pairs]) for side in (0, 1))
        anterior = anterior_cases(graph, pairs)
        near = {v: cases & anterior.get(v, 0) for v, cases in blanket(graph, xs, anterior).items()}
        inseparable = reduce(or_, (cases & near.get(y, 0) for y, cases in ys.items()))
        needed = blanket(graph, ys, near)
        separators: list[list[str]] = [[] for _ in pairs]
        for v in graph.observed:
            check_time()
            for i in bits(near.get(v, 0) & needed.get(v, 0) & ~(inseparable | xs.get(v, 0) | ys.get(v, 0))):
                separators[i].append(v)
        for i in bits(inseparable ^ ((1 << len(pairs)) - 1)):
            check_time()
            yield *pairs[i], tuple(separators[i])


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
