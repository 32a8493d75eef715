"""The DAGs of one equivalence class in which some formulas hold.

Within a class, each formula is a condition on the directions of the CPDAG's lines. Meek's rules take up
the arrows that it forces, and what is left is split into cases, until no case has a condition.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARROW
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.world import TRUTH, World
from sepsolve.logic import atoms
from sepsolve.logic.formulas import And, Formula, Not, Or
from sepsolve.theorems.dag_sets import Component, Product, Sum, equivalent_dags, essential_graph
from sepsolve.theorems.descent import Descents, descents, numbered
from sepsolve.theorems.meek import require
from sepsolve.theorems.order import Parents, components, parents_in_order
from sepsolve.theorems.partial import Pair, PartlyDirected

# Equivalent DAGs even have the same numbers of parents, though not at the same variables.
_INVARIANT = atoms.Independent, atoms.Adjacent, atoms.Inseparable, atoms.MaxEdges, atoms.MaxParents
# Cases can be exponentially many. Past these limits a solver does better.
DEPTH = 64
WORK = 100_000  # variables, summed over the cases


class OutOfReach(Exception):
    """The formulas are of a kind, or so many, that these theorems do not help."""


@dataclass(frozen=True)
class _Junction:
    every: bool  # and, or else or
    parts: tuple["Condition", ...]


Condition = bool | Pair | _Junction  # a pair is an arrow


class DagClass:
    def __init__(self, dag: Graph, parents: Parents) -> None:
        self.dag, self.parents = dag, parents

    @staticmethod
    def of(graph: Graph) -> "DagClass | None":
        """None unless the graph is a DAG with no latent or selected variables."""
        parents = None if graph.latent or graph.selected else parents_in_order(graph.variables, graph.edges)
        return None if parents is None else DagClass(graph, parents)

    @cached_property
    def _essential(self) -> PartlyDirected:
        return essential_graph(self.parents)

    @cached_property
    def onward(self) -> dict[str, set[str]]:
        return {v: ends | self._essential.children[v] for v, ends in self._essential.lines.items()}

    def descents(self, number: Mapping[str, int]) -> Descents:
        return descents(self.onward, self._essential.near, number)

    @cached_property
    def _world(self) -> World[bool]:
        return World(TRUTH, self.dag, dict.fromkeys(self.dag.edges, True), maximal=True)

    def where(self, formulas: Sequence[Formula]) -> Product | None:
        """None if no DAG is left. Raises `OutOfReach`."""
        paths = _Paths(self, numbered({v for formula in formulas for v in formula.names()}))
        conditions = [self._condition(formula, True, paths) for formula in formulas]
        if all(condition is True for condition in conditions):
            return equivalent_dags(self.parents)
        return _Cases().split(self._essential.among(self.dag.variables), conditions, 0)

    def _condition(self, formula: Formula, holds: bool, paths: "_Paths") -> Condition:
        check_time()
        if isinstance(formula, Not):
            return self._condition(formula.part, not holds, paths)
        if isinstance(formula, And | Or):
            return _joined(
                isinstance(formula, And) == holds, (self._condition(p, holds, paths) for p in formula.parts)
            )
        if isinstance(formula, _INVARIANT):
            return formula.value(self._world) == holds
        if isinstance(formula, atoms.HasEdge):
            a, kind, b = formula.edge
            return self._some([(a, b)] if kind == ARROW and b in self.onward[a] else [], holds)
        if isinstance(formula, atoms.Ancestor):
            return self._some(paths.first_steps(formula.a, 1 << paths.number[formula.b]), holds)
        if isinstance(formula, atoms.Tiers):
            back_in_time, earlier = [], 0
            for tier in formula.tiers:
                back_in_time += [step for v in tier for step in paths.first_steps(v, earlier)]
                earlier |= sum(1 << paths.number[v] for v in tier)
            return self._some(back_in_time, not holds)
        raise OutOfReach

    def _some(self, arrows: list[Pair], holds: bool) -> Condition:
        return _joined(not holds, [(a, b) if holds else (b, a) for a, b in arrows])


@dataclass
class _Paths:
    """Only the variables that formulas name are numbered: bits for all would take quadratic memory."""

    dags: DagClass
    number: dict[str, int]

    @cached_property
    def _descents(self) -> Descents:
        return self.dags.descents(self.number)

    def first_steps(self, a: str, targets: int) -> list[Pair]:
        """The arrows out of a, any one of which makes it an ancestor of a target."""
        return [(a, b) for b in sorted(self.dags.onward[a]) if self._descents[a, b] & targets]


def _joined(every: bool, parts: Iterable[Condition]) -> Condition:
    kept: list[Condition] = []
    for part in parts:
        if isinstance(part, bool):
            if part != every:
                return part
        else:
            kept += part.parts if isinstance(part, _Junction) and part.every == every else [part]
    return every if not kept else kept[0] if len(kept) == 1 else _Junction(every, tuple(kept))


def _within(graph: PartlyDirected, condition: Condition) -> Condition:
    """What is left of the condition, given the arrows of the graph."""
    if isinstance(condition, _Junction):
        return _joined(condition.every, (_within(graph, part) for part in condition.parts))
    if isinstance(condition, bool):
        return condition
    a, b = condition
    return condition if b in graph.lines[a] else b in graph.children[a]


def _arrows(condition: Condition) -> Iterator[Pair]:
    if isinstance(condition, _Junction):
        for part in condition.parts:
            yield from _arrows(part)
    elif isinstance(condition, tuple):
        yield condition


def _propagate(graph: PartlyDirected, conditions: list[Condition]) -> list[Condition] | None:
    """Directs what the conditions force. Returns those that remain, or None if one fails."""
    while True:
        check_time()
        left = _within(graph, _Junction(True, tuple(conditions)))
        if isinstance(left, bool):
            return [] if left else None
        conditions = list(left.parts) if isinstance(left, _Junction) and left.every else [left]
        forced = [condition for condition in conditions if isinstance(condition, tuple)]
        if not forced:
            return conditions
        if not all(require(graph, a, b) for a, b in forced):
            return None


class _Cases:
    def __init__(self) -> None:
        self.work = 0

    def split(self, graph: PartlyDirected, conditions: list[Condition], depth: int) -> Product | None:
        if (remaining := _propagate(graph, conditions)) is None:
            return None
        tied = {v: list(ends) for v, ends in graph.lines.items() if ends}
        owned: dict[str, list[Condition]] = {}
        for condition in remaining:
            owner, *others = (a for a, _ in _arrows(condition))
            owned.setdefault(owner, []).append(condition)
            tied[owner] += others
            for v in others:
                tied[v].append(owner)
        groups = components(tied)
        group = {v: members[0] for members in groups for v in members}
        check_time()
        between = [(a, ARROW, b) for b in graph.parents for a in sorted(graph.parents[b])]
        whole = Product(tuple(e for e in between if group.get(e[0], e[0]) != group.get(e[2], e[2])), [])
        for members in groups:
            if own := [condition for v in members for condition in owned.get(v, ())]:
                cases = self._cases(graph, members, own, depth + 1)
                if not cases:
                    return None
                part = Product((), [Sum(*cases)]) if len(cases) == 2 else cases[0]
                whole.fixed += part.fixed
                whole.factors += part.factors
            else:
                whole.factors.append(Component.of(graph, members))
        return whole

    def _cases(
        self, graph: PartlyDirected, members: list[str], conditions: list[Condition], depth: int
    ) -> list[Product]:
        """Those that are not empty, of the two directions of the line that is mentioned most."""
        self.work += 2 * len(members)
        if depth > DEPTH or self.work > WORK:
            raise OutOfReach
        [((a, b), _)] = Counter(arrow for c in conditions for arrow in _arrows(c)).most_common(1)
        cases = (self.split(graph.among(members), [*conditions, arrow], depth) for arrow in ((a, b), (b, a)))
        return [case for case in cases if case]
