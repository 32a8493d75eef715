"""The MAG that has the separations of a graph's observed variables (Richardson and Spirtes 2002).

Precondition: no directed cycle, and no arrowhead at the end of a line.
Two variables are adjacent if a path joins them whose observed inner variables are colliders and anterior
to one of the two or to a selected variable. Such a path runs through one district, a component of arcs.
"""

from collections.abc import Iterator
from itertools import combinations

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.theorems.order import parents_in_order


def to_mag(graph: Graph) -> Graph:
    """The MAG on the observed variables. It has lines if the graph has lines or selected variables."""
    if (mag := projection(graph)) is None:
        raise InputError("a MAG needs a graph with no directed cycle and no arrowhead at the end of a line")
    return mag


def projection(graph: Graph) -> Graph | None:
    """The same, but None if the precondition fails."""
    if (edges := _projected_edges(graph)) is None:
        return None
    if graph.latent or graph.selected:
        attributes = graph.attributes
        graph = Graph(variables=graph.observed, attributes={v: attributes.get(v, {}) for v in graph.observed})
    return graph.variant(edges)


def _projected_edges(graph: Graph) -> list[Edge] | None:
    ordered = parents_in_order(graph.variables, [e for e in graph.edges if e[1] == ARROW])
    if ordered is None:
        return None
    if not graph.latent and not graph.selected and graph.kinds <= {ARROW}:
        return list(graph.edges)
    parents = {v: set(some) for v, some in ordered.items()}
    spouses: dict[str, set[str]] = {v: set() for v in parents}
    selected = set(graph.selected)
    for a, kind, b in graph.edges:
        if kind == ARC:
            spouses[a].add(b)
            spouses[b].add(a)
    for a, kind, b in graph.edges:
        if kind == LINE:
            if parents[a] or parents[b] or spouses[a] or spouses[b]:
                return None
            # A line acts as a selected common child. No name holds a line break.
            selected.add(child := f"{a}\n{b}")
            parents[child], spouses[child] = {a, b}, set()
    if graph.latent:
        _marginalise(parents, spouses, set(graph.latent))
    return sorted(e for e in _Districts(parents, spouses, selected).edges() if selected.isdisjoint(e[::2]))


def _marginalise(parents: dict[str, set[str]], spouses: dict[str, set[str]], latent: set[str]) -> None:
    """Replaces paths through latent variables by arrows and arcs. The order of `parents` is kept."""
    children: dict[str, set[str]] = {u: set() for u in latent}
    for v, some in parents.items():
        for u in some & latent:
            children[u].add(v)
    for u in [v for v in reversed(parents) if v in latent]:
        own_parents, own_spouses = parents.pop(u), spouses.pop(u)
        for a in own_parents & latent:
            children[a].remove(u)
            children[a] |= children[u]
        for w in own_spouses:
            spouses[w].remove(u)
            spouses[w] |= children[u] - {w}
        for v in children[u]:
            check_time()
            parents[v].remove(u)
            parents[v] |= own_parents
            spouses[v] |= (children[u] | own_spouses) - {v}


class _Districts:
    def __init__(
        self, parents: dict[str, set[str]], spouses: dict[str, set[str]], selected: set[str]
    ) -> None:
        self.parents, self.spouses = parents, spouses
        self.upstream = set(selected)  # the selected variables and their ancestors
        for v in reversed(parents):
            if v in self.upstream:
                self.upstream |= parents[v]
        # Only variables with an arc get a bit, since only they can lie inside a district.
        self.with_arcs = [v for v in parents if spouses[v]]
        self.bit = {v: 1 << i for i, v in enumerate(self.with_arcs)}
        always = sum(bit for v, bit in self.bit.items() if v in self.upstream)
        self.anterior: dict[str, int] = {}
        for v, some in parents.items():
            above = always | self.bit.get(v, 0)
            for a in some:
                above |= self.anterior[a]
            self.anterior[v] = above

    def district(self, v: str, inside: int) -> set[str]:
        queue, found = [v], {v}
        for u in queue:
            for w in self.spouses[u]:
                if self.bit[w] & inside and w not in found:
                    found.add(w)
                    queue.append(w)
        return found

    def edges(self) -> Iterator[Edge]:
        lines: set[Edge] = set()
        joined: set[str] = set()
        borders: dict[str, int] = {}
        for v, near in self.parents.items():
            check_time()
            if self.spouses[v]:
                if v in joined:
                    continue
                district = self.district(v, self.anterior[v])
                near = district.union(*[self.parents[u] for u in district]) - {v}
                if v in self.upstream:
                    joined |= district
                else:
                    beside = set().union(*[self.spouses[u] for u in district]) - district
                    borders[v] = sum([self.bit[w] for w in beside])
            if v in self.upstream:
                lines.update(edge(a, LINE, b) for a, b in combinations([v, *near], 2))
            else:
                yield from [(a, ARROW, v) for a in near]
        yield from lines
        yield from self._arcs(borders)

    def _arcs(self, borders: dict[str, int]) -> Iterator[Edge]:
        """A path from a to b leaves the district of a among its own ancestors by an ancestor of b."""
        anterior, bit = self.anterior, self.bit
        below = _below(self.parents, bit)
        for a, border in borders.items():
            check_time()
            candidates = 0
            for w in _members(border, self.with_arcs):
                candidates |= below[w]
            for b in _members(candidates & ~below[a] & (bit[a] - 1) & ~anterior[a], self.with_arcs):
                if b in self.spouses[a] or (
                    borders[b] & anterior[a] and b in self.district(a, anterior[a] | anterior[b])
                ):
                    yield edge(a, ARC, b)


def _below(parents: dict[str, set[str]], bit: dict[str, int]) -> dict[str, int]:
    """For each variable, the bits of itself and its descendants."""
    below = dict.fromkeys(parents, 0) | bit
    for v in reversed(parents):
        if below[v]:
            for a in parents[v]:
                below[a] |= below[v]
    return below


def _members(mask: int, names: list[str]) -> Iterator[str]:
    while mask:
        position = mask.bit_length() - 1
        yield names[position]
        mask ^= 1 << position
