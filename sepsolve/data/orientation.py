"""A legal graph that obeys the knowledge and, as far as it can, the tests.

What the tests suggest becomes a list of wishes, the best supported first. The solver grants each wish that
fits with the class, the knowledge and the wishes granted before. If the tests are right, it grants them all.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sepsolve.data.skeleton import Pair, Skeleton
from sepsolve.graphs.edges import ARC, ARROW, edge
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Adjacent, HasEdge, Independent, Tiers
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.logic.problem import Problem
from sepsolve.search.answers import Conflict, Impossible
from sepsolve.search.route import Route
from sepsolve.theorems.marks import Marks


class Wishes:
    """`graph` has the given pairs, the earlier ones rather than the later, and no needless others."""

    def __init__(self, problem: Problem, pairs: Sequence[Pair]) -> None:
        wanted = set(map(frozenset, pairs))
        named = {
            frozenset(pair)
            for line in problem.lines
            for part in line.formula.conjuncts()
            if not isinstance(part, Tiers)
            for pair in combinations(dict.fromkeys(part.names()), 2)
        }
        others = [pair for pair in combinations(problem.frame.variables, 2) if frozenset(pair) not in wanted]
        # The solver is far quicker on few pairs, and knowledge seldom needs a pair that it does not name.
        route = _started(
            problem.narrowed(*(Not(Adjacent(*p)) for p in others if frozenset(p) not in named)), pairs
        )
        if route.member:
            others = [pair for pair in others if frozenset(pair) in named]
        elif not (route := _started(problem, pairs)).member:
            raise Impossible(Conflict(problem.stating(route.conflict())))
        assert route.member
        self.finder, self.graph = route.finder, route.member
        self.granted: list[int] = []
        self.refused: list[Formula] = []
        self.grant([*(Not(Adjacent(*pair)) for pair in others), *(Adjacent(*pair) for pair in pairs)])

    def grant(self, wishes: Sequence[Formula]) -> None:
        literals = list(map(self.finder.literal, wishes))
        if found := self.finder.find(*self.granted, *literals):
            self.graph = found
            self.granted += literals
        elif len(wishes) == 1:
            self.refused += wishes
        else:
            self.grant(wishes[: len(wishes) // 2])
            self.grant(wishes[len(wishes) // 2 :])


def _started(problem: Problem, pairs: Sequence[Pair]) -> Route:
    """A route whose solver starts from a DAG on the pairs, which breaks no rule of the class."""
    route = Route(problem)
    route.finder.prefer((a, ARROW, b) for a, b in pairs)
    return route


def oriented(problem: Problem, skeleton: Skeleton) -> tuple[Graph, int]:
    """The graph, and the number of wishes that were refused."""
    wishes = Wishes(problem, sorted(skeleton.pairs(), key=skeleton.doubt.__getitem__))
    ranked = sorted(_colliders(wishes.graph, skeleton), key=lambda wish: -wish[0])
    wishes.grant([formula for _, formula in ranked])
    tried: set[Formula] = set()
    while ARC in problem.graph_class.kinds and (
        broken := [s for s in _discriminated(wishes.graph, skeleton) if s not in tried]
    ):
        tried.update(broken)
        wishes.grant(broken)
    return wishes.graph, len(wishes.refused)


def _colliders(graph: Graph, skeleton: Skeleton) -> Iterator[tuple[float, Formula]]:
    """For each unshielded triple: a collider if the best separator of its ends leaves out its middle."""
    near = Marks(graph.variables, graph.edges).near
    for b in graph.variables:
        for a, c in combinations(skeleton.ordered(near[b]), 2):
            if c not in near[a]:
                known = skeleton.separators.get((a, c), ())
                best = {False: 0.0, True: 0.0}
                for given in (known, *skeleton.subsets((a, c), range(len(known) + 2))):
                    best[b in given] = max(best[b in given], skeleton.p_value((a, c), given))
                collider = And((_head(a, b), _head(c, b)))
                yield abs(best[False] - best[True]), collider if best[False] > best[True] else Not(collider)


def _head(a: str, b: str) -> Formula:
    return Or((HasEdge(edge(a, ARROW, b)), HasEdge(edge(a, ARC, b))))


def _discriminated(graph: Graph, skeleton: Skeleton) -> list[Formula]:
    """The separations that the graph breaks, among those whose pair may end a discriminating path.

    Two MAGs with the same skeleton and unshielded colliders can differ nowhere else.
    """
    marks, pairs = Marks(graph.variables, graph.edges), set[Pair]()
    for y in graph.variables:
        if any(marks.discriminating(b, y) for b in marks.near[y]):
            pairs |= {skeleton.pair(x, y) for q in marks.parents[y] for x in marks.heads[q] - marks.near[y]}
    stated = (
        Independent((x,), (y,), given) for (x, y), given in skeleton.separators.items() if (x, y) in pairs
    )
    return [statement for statement in stated if not statement.holds(graph)]
