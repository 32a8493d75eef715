"""Separating sets. Each is found as a vertex cut in the moral graph of an anterior set."""

from collections.abc import Collection, Container, Iterable, Iterator

from sepsolve.clock import check_time
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import ARC, BACK, LINE, Names, names
from sepsolve.graphs.flow import least_cut
from sepsolve.graphs.graph import Graph, check_statement

Vertex = str | int  # a number stands for a clique: it is joined to each member, and cannot be cut
Separator = tuple[str, ...]


def moral_links(graph: Graph, anterior: Iterable[str]) -> dict[Vertex, list[Vertex]]:
    """The moral graph of an anterior set, in linear size.

    All variables with an arrowhead into one component of lines and arcs form a clique.
    """
    check_time()
    inside = dict.fromkeys(anterior)
    steps = {v: [s for s in graph.steps[v] if s[1] in inside] for v in inside}
    check_time()
    component = strong_components(steps, (LINE, ARC))
    check_time()
    links: dict[Vertex, list[Vertex]] = {v: [w for _, w, _ in steps[v]] for v in inside}
    for v in inside:
        check_time()
        for step, w, _ in steps[v]:
            if step in (BACK, ARC):
                links[w].append(component[v])
                links.setdefault(component[v], []).append(w)
    return links


class _Cuts:
    def __init__(self, graph: Graph, x: Names, y: Names, separation: str) -> None:
        self.x, self.y = names(x), names(y)
        check_statement(self.x, self.y, ())
        graph.check_observed(self.x + self.y)
        graph = graph.under(separation)
        self.links = moral_links(graph, graph.anterior(self.x + self.y + graph.selected))
        for v in graph.selected:
            self.links[v] = []
        fixed = {*self.x, *self.y, *graph.latent, *graph.selected}
        self.cuttable = {v for v in self.links if isinstance(v, str) and v not in fixed}
        self.order = graph.variables

    def side(self, start: Iterable[Vertex], walls: Container[Vertex]) -> tuple[set[Vertex], set[Vertex]]:
        """What can be reached from `start` without entering `walls`, and the walls that were met."""
        check_time()
        queue = list(start)
        inside, met = set(queue), set[Vertex]()
        for v in queue:
            for w in self.links[v]:
                if w not in inside:
                    if w in walls:
                        met.add(w)
                    else:
                        inside.add(w)
                        queue.append(w)
        return inside, met

    def nearest(self, held: Collection[Vertex]) -> set[Vertex] | None:
        """The minimal cut next to `held`, the variables that must stay on the side of x."""
        inside, border = self.side(held, self.cuttable)
        return self.side(self.y, border)[1] if inside.isdisjoint(self.y) else None

    def named(self, cut: Container[Vertex]) -> Separator:
        return tuple(v for v in self.order if v in cut)


def minimal_separators(graph: Graph, x: Names, y: Names, separation: str = "d") -> Iterator[Separator]:
    """Every separator of x and y from which nothing can be dropped, the nearest to x first.

    Each branch either keeps a variable of the nearest cut or moves it to the side of x,
    and ends in a new separator, so the delay between two is polynomial.
    """
    cuts = _Cuts(graph, x, y, separation)
    branches: list[Iterator[tuple[Separator, Separator]]] = [iter([(cuts.x, ())])]
    while branches:
        check_time()
        if (branch := next(branches[-1], None)) is None:
            branches.pop()
            continue
        held, kept = branch
        cut = cuts.nearest(held)
        if cut is not None and cut.issuperset(kept):
            separator = cuts.named(cut)
            yield separator
            side = cuts.named(cuts.side(held, cut)[0])
            branches.append(_moves(side, kept, cuts.named(cut.difference(kept))))


def _moves(side: Separator, kept: Separator, free: Separator) -> Iterator[tuple[Separator, Separator]]:
    """Each way to move one free variable to the side, while those before it are kept."""
    return (((*side, free[i]), kept + free[:i]) for i in reversed(range(len(free))))


def minimal_separator(graph: Graph, x: Names, y: Names, separation: str = "d") -> Separator | None:
    """One minimal separator, or None if no set separates x and y."""
    return next(minimal_separators(graph, x, y, separation), None)


def minimum_separator(graph: Graph, x: Names, y: Names, separation: str = "d") -> Separator | None:
    """A separator with the fewest variables, or None if no set separates x and y."""
    cuts = _Cuts(graph, x, y, separation)
    if cuts.nearest(cuts.x) is None:
        return None
    return cuts.named(least_cut(cuts.links, cuts.cuttable, cuts.y, cuts.x))
