"""Koster's structure theory of reciprocal graphs (sections 2 and 3). Latent variables count as any others."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice, product
from typing import Any

from sepsolve.clock import check_time
from sepsolve.display import Displayed
from sepsolve.errors import InputError
from sepsolve.formats.objects import as_graph
from sepsolve.graphs.classes import RECIPROCAL
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge, Names, edge, names, spell_all
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.separators import moral_links
from sepsolve.graphs.tables import ANTERIORITY
from sepsolve.graphs.walks import bits
from sepsolve.logic.atoms import Independent
from sepsolve.sem.diagrams import components, restricted
from sepsolve.sem.factorisation import Conditional, Factorisation, Variables


class Structure(Displayed):
    """The components of a reciprocal graph and its lattice of anterior sets. Sets keep the graph's order."""

    def __init__(self, graph: object) -> None:
        self.graph = as_graph(graph)
        if not (verdict := RECIPROCAL.check(self.graph)):
            hint = "; first give each correlated pair a latent parent" * (ARC in self.graph.kinds)
            raise InputError(f"the graph is {verdict}{hint}")
        self._place = {v: i for i, v in enumerate(self.graph.variables)}

    @staticmethod
    def of_lattice(sets: Iterable[Names], variables: Names = ()) -> "Structure":
        """The chain graph of the smallest lattice that holds these sets, the empty set and all variables."""
        listed = [names(some) for some in sets]
        every = names([*names(variables), *(v for some in listed for v in some)])
        holders = {v: frozenset(i for i, some in enumerate(listed) if v in some) for v in every}
        edges = []
        for a, b in combinations(every, 2):
            check_time()
            before, after = holders[a] >= holders[b], holders[a] <= holders[b]
            if before or after:
                edges.append(edge(a, LINE if before and after else ARROW if before else BACK, b))
        return Structure(Graph(edges, every))

    @cached_property
    def path_components(self) -> list[Variables]:
        """The sets that lines connect."""
        return components(self.graph, [LINE])

    @cached_property
    def cycle_components(self) -> list[Variables]:
        """The sets within which paths lead both ways. No path leads from a later one to an earlier one."""
        return components(self.graph, ANTERIORITY)

    def boundary(self, some: Names) -> Variables:
        """The variables outside `some` with an arrow or a line into it."""
        inside = self._known(some)
        near = {w for v in inside for step, w, _ in self.graph.steps[v] if step != ARROW}
        return self._ordered(near.difference(inside))

    def closure(self, some: Names) -> Variables:
        return self._ordered([*self._known(some), *self.boundary(some)])

    def anterior(self, some: Names) -> Variables:
        """The smallest anterior set that holds `some`."""
        return self._ordered(self.graph.anterior(self._known(some)))

    def anterior_sets(self) -> Iterator[Variables]:
        """Every set with an empty boundary, each before those that hold it, with a linear delay."""
        parts = self.cycle_components
        number = {v: i for i, part in enumerate(parts) for v in part}
        needs = [sum({1 << number[v] for v in self.boundary(part)}) for part in parts]
        chosen = 0
        while True:
            check_time()
            yield self._ordered(v for i in bits(chosen) for v in parts[i])
            addable = (i for i in reversed(range(len(parts))) if not (chosen >> i & 1 or needs[i] & ~chosen))
            if (last := next(addable, None)) is None:
                return
            chosen = chosen & ((1 << last) - 1) | 1 << last

    def join_irreducibles(self) -> Iterator[Variables]:
        """The anterior set of each of `cycle_components`. No later one lies within an earlier one."""
        for part in self.cycle_components:
            check_time()
            yield self.anterior(part)

    def within(self, some: Names) -> "Structure":
        """The structure of the smallest anterior set that holds `some`."""
        return Structure(restricted(self.graph, self.anterior(some)))

    def moral_graph(self) -> Graph:
        return self.graph.variant(self._moral_edges(self.graph.variables, self.graph.variables))

    def _moral_edges(self, inside: Variables, kept: Variables) -> list[Edge]:
        wanted, pairs = set(kept), set[tuple[str, ...]]()
        for v, near in moral_links(self.graph, inside).items():
            check_time()
            members = self._ordered({w for w in near if isinstance(w, str) and w in wanted})
            if isinstance(v, int):
                pairs.update(combinations(members, 2))
            elif v in wanted:
                pairs.update(self._ordered([v, w]) for w in members)
        return [edge(a, LINE, b) for a, b in sorted(pairs, key=self._places)]

    def factorisation(self) -> Factorisation:
        """Theorem 3.4(vi). Within a component, a factor absorbs those whose variables it holds."""
        lined = set(self.path_components)
        conditionals = (
            Conditional(c, self.boundary(c), self._cliques(c, c in lined)) for c in self.cycle_components
        )
        return Factorisation(self.graph.variables, tuple(conditionals))

    def _cliques(self, part: Variables, lined: bool) -> tuple[Variables, ...]:
        closure = self.closure(part)
        if len(part) == 1:
            return (closure,)
        import networkx as nx

        # The boundary of a path component is complete already, so its ancestors can add no edge.
        edges = self._moral_edges(closure if lined else self.anterior(part), closure)
        cliques = []
        for clique in nx.find_cliques(nx.Graph([(a, b) for a, _, b in edges])):
            check_time()
            cliques.append(self._ordered(clique))
        return tuple(sorted(cliques, key=self._places))

    def lattice_statements(self, *, all: bool = False) -> Iterator[Independent]:
        """Statements that imply the lattice model; with `all`, one for each two sets of the lattice."""
        for a, b in self._every_pair() if all else self._generating_pairs():
            check_time()
            if (first := a - b) and (second := b - a):
                yield Independent(self._ordered(first), self._ordered(second), self._ordered(a & b))

    def _every_pair(self) -> Iterator[tuple[set[str], set[str]]]:
        for count, later in enumerate(map(set, self.anterior_sets())):
            yield from ((set(earlier), later) for earlier in islice(self.anterior_sets(), count))

    def _generating_pairs(self) -> Iterator[tuple[set[str], set[str]]]:
        earlier: set[str] = set()
        for irreducible in map(set, self.join_irreducibles()):
            yield irreducible, earlier
            earlier = earlier | irreducible

    def chain_graph(self) -> Graph:
        """The chain graph whose separations are the lattice model's (Corollary 3.5)."""
        return self._completed(LINE)

    def transitive_dag(self) -> Graph:
        """A transitive DAG whose separations are the lattice model's."""
        return self._completed(ARROW)

    def _completed(self, within: str) -> Graph:
        edges = []
        for part, irreducible in zip(self.cycle_components, self.join_irreducibles(), strict=True):
            edges += [(a, ARROW, b) for a, b in product(irreducible, part) if a not in part]
            edges += [edge(a, within, b) for a, b in combinations(part, 2)]
        return self.graph.variant(edges)

    def _known(self, some: Names) -> Variables:
        self.graph.check_known(listed := names(some))
        return listed

    def _ordered(self, some: Iterable[str]) -> Variables:
        return tuple(sorted(some, key=self._place.__getitem__))

    def _places(self, some: Variables) -> list[int]:
        return [self._place[v] for v in some]

    def to_json(self) -> dict[str, Any]:
        kinds = {"path_components": self.path_components, "cycle_components": self.cycle_components}
        return {
            kind: [{"variables": part, "boundary": self.boundary(part)} for part in parts]
            for kind, parts in kinds.items()
        }

    def __str__(self) -> str:
        lines = []
        for kind, parts in self.to_json().items():
            lines.append(kind.replace("_", " "))
            lines += [
                f"  {braced(part['variables'])} with boundary {braced(part['boundary'])}" for part in parts
            ]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"Structure({str(self.graph)!r})"


def braced(some: Iterable[str]) -> str:
    return "{" + spell_all(some) + "}"
