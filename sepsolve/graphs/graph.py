"""The immutable graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from sepsolve import limits
from sepsolve.display import Displayed
from sepsolve.errors import InputError, unknown
from sepsolve.graphs.components import strong_components
from sepsolve.graphs.edges import (
    ARC,
    ARROW,
    BACK,
    LINE,
    Edge,
    Names,
    checked_edge,
    edge,
    names,
    new_names,
    spell,
    spell_all,
    spell_edge,
)
from sepsolve.graphs.tables import ANCESTRY, ANTERIORITY, CONNECTING, against
from sepsolve.graphs.walks import Steps, Trace, Walk, steps_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from sepsolve.graphs.packed import Packed

QUERIES_BEFORE_COMPILING = 1000  # on one graph; loading the compiled search takes half a second
Attributes = Mapping[str, Mapping[str, str]]
SEPARATIONS = ("d", "sigma")


class _Frame(NamedTuple):
    """All but the edges. The graphs of one set share a frame."""

    variables: tuple[str, ...]
    latent: tuple[str, ...]
    selected: tuple[str, ...]
    observed: tuple[str, ...]
    attributes: Attributes


class Graph(Displayed):
    """Variables joined by arrows `->`, arcs `<->` and lines `--`.

    Give text, as in `Graph("A -> B <- C")`, or triples, as in `Graph([("A", "->", "B")], variables="C")`.
    `attributes` maps a variable to what its file said of it, such as its position or role.
    Neither they nor the order of variables and edges count in comparisons.
    """

    __slots__ = ("__dict__", "_edges", "_frame")
    _asked = 0
    _quick: Callable[[Any, Any, Any], int] | None = None

    def __init__(
        self,
        edges: str | Iterable[Sequence[Any]] = (),
        variables: Names = (),
        latent: Names = (),
        selected: Names = (),
        attributes: Attributes | None = None,
    ) -> None:
        parsed = None
        if isinstance(edges, str):
            from sepsolve.language.reader import parse_graph

            parsed = parse_graph(edges)
            edges, variables = parsed.edges, names(variables) + parsed.variables
        edges = list(edges)
        if odd := [e for e in edges if isinstance(e, str) or len(e) != 3]:
            raise InputError(f'an edge is a triple such as ("A", "->", "B"), not {odd[0]!r}')
        variables = names([*names(variables), *(v for a, _, b in edges for v in (a, b))])
        latent, selected = new_names(latent, variables), new_names(selected, variables)
        if parsed:
            latent, selected = names(latent + parsed.latent), names(selected + parsed.selected)
        if latent or selected:
            variables = names(variables + latent + selected)
        check_names(variables)
        if both := sorted(set(latent) & set(selected)):
            raise InputError(f"{spell(both[0])} is both latent and selected")
        hidden = {*latent, *selected}
        observed = tuple(v for v in variables if v not in hidden)
        kept = {v: dict(found) for v, found in (attributes or {}).items() if found}
        if wrong := [x for found in kept.values() for x in found.values() if not isinstance(x, str)]:
            raise InputError(f"an attribute is text, such as '0,1' for a position, not {wrong[0]!r}")
        self._frame = _Frame(variables, latent, selected, observed, kept)
        self._edges = tuple(dict.fromkeys(checked_edge(*e) for e in edges))

    def variants(self, edge_sets: Iterable[tuple[Edge, ...]]) -> Iterator["Graph"]:
        """Graphs like this one but for their edges, which are not checked: spell them by `edges.edge`."""
        frame, new = self._frame, object.__new__
        for edges in edge_sets:
            graph = new(Graph)
            graph._frame = frame
            graph._edges = edges
            yield graph

    def variant(self, edges: Iterable[Edge]) -> "Graph":
        return next(self.variants([tuple(edges)]))

    @property
    def variables(self) -> tuple[str, ...]:
        """Every variable, the latent and selected ones too."""
        return self._frame.variables

    @property
    def edges(self) -> tuple[Edge, ...]:
        return self._edges

    @property
    def latent(self) -> tuple[str, ...]:
        return self._frame.latent

    @property
    def selected(self) -> tuple[str, ...]:
        return self._frame.selected

    @property
    def observed(self) -> tuple[str, ...]:
        return self._frame.observed

    @property
    def attributes(self) -> Attributes:
        return MappingProxyType({v: MappingProxyType(found) for v, found in self._frame.attributes.items()})

    @cached_property
    def steps(self) -> Steps[bool]:
        """For each variable, the steps that leave it. Algorithms read this; nothing may change it."""
        return steps_of(self.variables, ((e, True) for e in self._edges))

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(kind for _, kind, _ in self._edges)

    @cached_property
    def rank(self) -> Mapping[str, int]:
        """A number for each variable. No path of arrows and lines lowers it, and only cycles keep it."""
        return strong_components(self.steps, ANTERIORITY)

    @cached_property
    def cyclic(self) -> bool:
        """Whether an arrow lies on a cycle of arrows and lines."""
        return any(kind == ARROW and self.rank[a] == self.rank[b] for a, kind, b in self._edges)

    def neighbours(self, v: str, step: str) -> list[str]:
        """The variables w with `v step w`: `neighbours(v, "<-")` are the parents of v."""
        return [w for taken, w, _ in self.steps[v] if taken == step]

    def anterior(self, some: Iterable[str], kinds: Iterable[str] = ANTERIORITY) -> list[str]:
        """These variables, and all from which a path along `kinds` leads to one of them."""
        return [v for v, _ in Trace(against(kinds), self.steps, some).entered]

    def under(self, separation: str) -> "Graph":
        """A graph whose connecting walks are this graph's under the given rule."""
        check_separation(separation, self.kinds)
        if separation == "sigma":
            return self._with_arcs_on_cycles
        return self._with_loops if LINE in self.kinds and ARC in self.kinds else self

    @cached_property
    def _with_loops(self) -> "Graph":
        """An arc is a hidden parent. Where it meets a line, a walk can gain by a trip there and back."""
        loops = [(v, ARC, v) for v in self.variables if self.neighbours(v, ARC) and self.neighbours(v, LINE)]
        return self.variant(dict.fromkeys([*self._edges, *loops])) if loops else self

    @cached_property
    def _with_arcs_on_cycles(self) -> "Graph":
        cycle = strong_components(self.steps, ANCESTRY)
        arcs = [edge(a, ARC, b) for a, kind, b in self._edges if kind == ARROW and cycle[a] == cycle[b]]
        return self.variant(dict.fromkeys([*self._edges, *arcs]))

    def separated(self, x: Names, y: Names, given: Names = (), separation: str = "d") -> bool:
        """Whether `given` and the selected variables separate x from y. Each is a name or several."""
        if (quick := self._quick) is None:
            self._asked += 1
            if self._asked > QUERIES_BEFORE_COMPILING:
                self._quick = self.under("d").packed.single()
        elif separation == "d" and type(given) in (list, tuple, set, frozenset):
            try:
                if (verdict := quick(x, y, given)) < 2:
                    return verdict == 1
            except (KeyError, TypeError):  # several variables, or a mistake that the search below will name
                pass
        return self._trace(x, y, given, separation).target is None

    def separated_many(
        self, x: "ArrayLike", y: "ArrayLike", given: "ArrayLike | None" = None, separation: str = "d"
    ) -> "NDArray[np.bool_]":
        """Many statements at once, by positions in `variables`. `given` has a row each, padded with -1."""
        from sepsolve.graphs.batch import separated_many

        return separated_many(self.under(separation), x, y, given)

    @cached_property
    def packed(self) -> "Packed":
        from sepsolve.graphs.packed import Packed

        return Packed(self)

    def connection(self, x: Names, y: Names, given: Names = (), separation: str = "d") -> Walk | None:
        """A shortest walk that connects x and y, or None if they are separated."""
        trace = self._trace(x, y, given, separation)
        if trace.target is None:
            return None
        # Under sigma a step may take an arc that stands for an arrow on a cycle.
        real = set(self.under("d").edges)
        walk = trace.walk(trace.target)
        return Walk(
            tuple(
                next((a, s, b) for s in (step, ARROW, BACK) if edge(a, s, b) in real)
                for a, step, b in walk.steps
            )
        )

    def _trace(self, x: Names, y: Names, given: Names, separation: str) -> Trace:
        x, y, given = names(x), names(y), names(given)
        check_statement(x, y, given)
        self.check_observed(x + y + given)
        return Trace(CONNECTING, self.under(separation).steps, x, {*given, *self.selected}, set(y))

    def check_known(self, some: Iterable[str]) -> None:
        for v in some:
            if v not in self.steps:
                raise unknown("variable", v, self.variables)

    def check_observed(self, some: Iterable[str]) -> None:
        for v in some:
            if v not in self._observed_set:
                if v not in self.steps:
                    raise unknown("variable", v, self.observed)
                role = "latent" if v in self.latent else "selected"
                raise InputError(f"{spell(v)} is {role}; statements speak of the observed variables")

    @cached_property
    def _observed_set(self) -> frozenset[str]:
        return frozenset(self.observed)

    @cached_property
    def _identity(self) -> tuple[frozenset[Any], ...]:
        return tuple(map(frozenset, (self._edges, self.variables, self.latent, self.selected)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(frozenset(self._edges))

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self._edges, self.variables, self.latent, self.selected, self._frame.attributes)

    def lines(self) -> list[str]:
        """The graph in the text language."""
        declared = {"variables": self.variables, "latent": self.latent, "selected": self.selected}
        head = [f"{word} {spell_all(some)}" for word, some in declared.items() if some]
        return head + [spell_edge(e) for e in self._edges]

    def __str__(self) -> str:
        lines = self.lines()
        joined = {v for a, _, b in self._edges for v in (a, b)}
        return "; ".join(lines[1:] if joined.issuperset(self.observed) else lines)

    def __repr__(self) -> str:
        return f"Graph({str(self)!r})"


def check_names(variables: Sequence[str]) -> None:
    if len(variables) > limits.GRAPH_VARIABLES:
        raise InputError(f"{len(variables):,} variables; the limit is {limits.GRAPH_VARIABLES:,}")
    for v in variables:
        if not v.isprintable() and (v.splitlines() != [v] or min(v) < "\t"):
            raise InputError(f"the name {v!r} holds a line break or a control character")
        if not v:
            raise InputError("a variable has an empty name")


def check_statement(x: Sequence[str], y: Sequence[str], given: Sequence[str]) -> None:
    if not x or not y:
        raise InputError("each side of a statement needs a variable")
    every = [*x, *y, *given]
    if len(set(every)) < len(every):
        twice = next(v for v in every if every.count(v) > 1)
        raise InputError(f"{spell(twice)} stands in two places of one statement")


def check_separation(separation: str, kinds: Iterable[str]) -> None:
    if separation not in SEPARATIONS:
        raise InputError(f"unknown separation rule {separation!r}; use d or sigma")
    if separation == "sigma" and LINE in kinds:
        raise InputError("sigma-separation is not defined where there are lines (--)")
