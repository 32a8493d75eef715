"""The graph classes: each is some kinds of edge and some axioms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from sepsolve.errors import InputError, unknown
from sepsolve.graphs import axioms
from sepsolve.graphs.axioms import Axiom
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, Edge, edge, spell_edge
from sepsolve.graphs.graph import Graph


@dataclass(frozen=True)
class Membership:
    """True if the graph lies in the class. If not, the broken rule and the edges that break it."""

    graph_class: str
    rule: str | None = None
    edges: tuple[Edge, ...] = ()

    def __bool__(self) -> bool:
        return self.rule is None

    def __str__(self) -> str:
        if self:
            return f"in class {self.graph_class}"
        broken = "; ".join(map(spell_edge, self.edges))
        return f"not in class {self.graph_class}: the rule '{self.rule}' is broken by {broken}"


@dataclass(frozen=True)
class GraphClass:
    name: str
    kinds: tuple[str, ...]
    axioms: tuple[Axiom, ...] = ()
    cyclic: bool = False
    maximal: bool = False  # without latent variables, only adjacent variables are inseparable

    def check(self, graph: Graph) -> Membership:
        if foreign := [e for e in graph.edges if e[1] not in self.kinds]:
            return Membership(self.name, f"only {' and '.join(self.kinds)} edges", (foreign[0],))
        for axiom in self.axioms:
            for a, b in axiom.breaches(graph):
                return Membership(self.name, axiom.rule, tuple(edge(*s) for s in axiom.culprits(graph, a, b)))
        return Membership(self.name)

    def edges_between(self, a: str, b: str) -> list[Edge]:
        steps = (*self.kinds, BACK) if ARROW in self.kinds else self.kinds
        return [edge(a, step, b) for step in steps]

    def edges_among(self, variables: Sequence[str]) -> Iterator[Edge]:
        for a, b in combinations(variables, 2):
            yield from self.edges_between(a, b)


_ANCESTRAL = axioms.no_directed_cycle, axioms.no_arc_to_an_ancestor

DAG = GraphClass("dag", (ARROW,), (axioms.no_directed_cycle,), maximal=True)
UNDIRECTED = GraphClass("undirected", (LINE,), maximal=True)
CHAIN = GraphClass("chain", (ARROW, LINE), (axioms.no_arrow_on_a_cycle,), maximal=True)
MAG = GraphClass("mag", (ARROW, ARC), (*_ANCESTRAL, axioms.maximal), maximal=True)
ADMG = GraphClass("admg", (ARROW, ARC), (axioms.no_directed_cycle,))
DIRECTED = GraphClass("directed", (ARROW,), cyclic=True)
RECIPROCAL = GraphClass("reciprocal", (ARROW, LINE), (axioms.no_arrow_inside_lines,), cyclic=True)
PATH_DIAGRAM = GraphClass("path-diagram", (ARROW, ARC), cyclic=True)
SELECTION_MAG = GraphClass(
    "selection-mag",
    (ARROW, ARC, LINE),
    (*_ANCESTRAL, axioms.no_arrowhead_at_a_line, axioms.maximal),
    maximal=True,
)
TRANSITIVE_DAG = GraphClass(
    "transitive-dag", (ARROW,), (axioms.no_directed_cycle, axioms.transitive), maximal=True
)

# A graph's own class is the first of these that holds it.
CLASSES = {
    c.name: c
    for c in (
        DAG,
        UNDIRECTED,
        CHAIN,
        MAG,
        ADMG,
        DIRECTED,
        RECIPROCAL,
        PATH_DIAGRAM,
        SELECTION_MAG,
        TRANSITIVE_DAG,
    )
}


def class_named(name: str) -> GraphClass:
    if not isinstance(name, str):
        raise InputError("a class is given by its name, such as 'dag'; a source graph goes in like=")
    try:
        return CLASSES[name.lower()]
    except KeyError:
        hint = unknown("class", name, CLASSES).cause
        raise InputError(f"{hint} (the classes are {', '.join(CLASSES)})") from None


def class_of(graph: Graph) -> GraphClass | None:
    return next((c for c in CLASSES.values() if c.check(graph)), None)
