"""Every graph of a class on a few variables, grouped by its separations.

A chunk fixes the edges of some pairs. Each way to fill in the other pairs is a bit of an integer, so one
sweep tests a statement in all of them. A model is an integer too, with a bit for each separation.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product
from math import comb
from typing import Any, NamedTuple

import numpy as np

from sepsolve.clock import check_time
from sepsolve.display import Displayed
from sepsolve.errors import InputError
from sepsolve.graphs.classes import CLASSES, GraphClass
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.graphs.walks import bits
from sepsolve.graphs.world import Sets, World
from sepsolve.logic.problem import Problem
from sepsolve.parallel.jobs import Job, Outcome, Part, values
from sepsolve.search.answers import Conflict
from sepsolve.search.classify import equivalent_in
from sepsolve.search.triples import triples
from sepsolve.subsets import subsets

CASES_PER_CHUNK = 1 << 18
MOST_VARIABLES, MOST_CASES = 7, 1 << 31

Examples = dict[int, int]  # for each model, its sparsest graph: the number of edges, then a bit for each edge
EDGE_BITS = 48


class Chunk(NamedTuple):
    graph_class: str
    size: int
    separation: str
    fixed: tuple[int, ...]  # for each of the first pairs, which of its `_fillings` it has


@dataclass(frozen=True)
class Inexpressible:
    """A model, by its sparsest graph, with how many labelled models are relabellings of it."""

    graph: Graph
    labellings: int
    conflict: Conflict


@dataclass(frozen=True)
class Census(Displayed):
    setting: str
    graphs: int
    models: int
    not_in: str | None = None
    inexpressible: tuple[Inexpressible, ...] = ()  # in class `not_in`, up to relabelling

    @property
    def labelled(self) -> int:
        """How many of the models are inexpressible."""
        return sum(model.labellings for model in self.inexpressible)

    def __str__(self) -> str:
        counts = f"{self.graphs:,} graphs, {self.models:,} independence models ({self.setting})"
        lacking = (
            f"not in class {self.not_in}: {self.labelled:,}, or {len(self.inexpressible):,} up to relabelling"
        )
        return f"{counts}\n{lacking}" if self.not_in else counts


class _Survey(Job):
    def identity(self) -> str:
        return "census"

    def run(self, part: Part, seconds: float | None) -> Outcome:
        graphs, examples = survey(Chunk(*part))
        return (graphs, list(examples.items())), []


def take_census(size: int, graph_class: GraphClass, other: GraphClass | None, separation: str) -> Census:
    work = [list(chunks(each, size, separation)) for each in filter(None, [graph_class, other])]
    graphs, examples = merge(values(_Survey(), work[0]))
    frame, missing = _frame(size), []
    setting = Problem(graph_class, frame, separation).setting
    if other is None:
        return Census(setting, graphs, len(examples))
    _, expressible = merge(values(_Survey(), work[1]))
    edges = list(graph_class.edges_among(frame.variables))
    for example, labellings in _orbits({m: e for m, e in examples.items() if m not in expressible}, size):
        graph = frame.variant(edges[i] for i in bits(example % (1 << EDGE_BITS)))
        conflict = equivalent_in(other, graph, separation)
        assert isinstance(conflict, Conflict)
        missing.append(Inexpressible(graph, labellings, conflict))
    return Census(setting, graphs, len(examples), other.name, tuple(missing))


def chunks(graph_class: GraphClass, size: int, separation: str) -> Iterator[Chunk]:
    check_separation(separation, graph_class.kinds)
    ways = len(_fillings(graph_class, "1", "2"))
    most = max(n for n in range(MOST_VARIABLES + 1) if ways ** comb(n, 2) <= MOST_CASES)
    if not 1 <= size <= most:
        raise InputError(f"a census of class {graph_class.name} takes 1 to {most} variables, not {size}")
    free = max(k for k in range(comb(size, 2) + 1) if ways**k <= CASES_PER_CHUNK)
    for fixed in product(range(ways), repeat=comb(size, 2) - free):
        yield Chunk(graph_class.name, size, separation, fixed)


def survey(chunk: Chunk) -> tuple[int, Examples]:
    """How many graphs the chunk holds, and their models."""
    graph_class, frame = CLASSES[chunk.graph_class], _frame(chunk.size)
    present, cases = _edge_columns(chunk)
    algebra = Sets((1 << cases) - 1, 0)
    world = World(algebra, frame, {e: _packed(column) for e, column in present.items()}, chunk.separation)
    rules = (
        axiom.holds(world, a, b)
        for axiom in graph_class.axioms
        for a, b in axiom.pairs(frame.variables, present)
    )
    members = np.flatnonzero(_unpacked(algebra.all(rules), cases))
    if not len(members):
        return 0, {}
    example = np.zeros(len(members), np.int64)
    for i, column in enumerate(present.values()):
        example += column[members] * np.int64(1 << EDGE_BITS | 1 << i)
    statements = triples(frame.variables)
    rows = np.zeros((len(statements) // 8 + 1, cases), np.uint8)
    for i, (x, y, given) in enumerate(statements):
        rows[i >> 3] |= _unpacked(algebra.negate(world.connected([x], [y], given)), cases) << np.uint8(i & 7)
    sparsest_last = np.argsort(-example)
    models = np.ascontiguousarray(rows[:, members[sparsest_last]].T).view(f"S{len(rows)}").ravel()
    found = dict(zip(models.tolist(), example[sparsest_last].tolist(), strict=True))
    return len(members), {int.from_bytes(model, "little"): graph for model, graph in found.items()}


def merge(surveys: Iterable[tuple[int, list[tuple[int, int]]]]) -> tuple[int, Examples]:
    """The same whatever their order."""
    total, examples = 0, Examples()
    for graphs, found in surveys:
        check_time()
        total += graphs
        for model, graph in found:
            examples[model] = min(graph, examples.get(model, graph))
    return total, examples


def _frame(size: int) -> Graph:
    return Graph(variables=range(1, size + 1))


def _fillings(graph_class: GraphClass, a: str, b: str) -> list[tuple[Edge, ...]]:
    """The sets of edges that a pair can have."""
    return [some for some in subsets(graph_class.edges_between(a, b)) if graph_class.check(Graph(some))]


def _edge_columns(chunk: Chunk) -> tuple[dict[Edge, Any], int]:
    """In which cases each edge is there, and the number of cases."""
    graph_class, pairs = CLASSES[chunk.graph_class], list(combinations(_frame(chunk.size).variables, 2))
    ways = len(_fillings(graph_class, "1", "2"))
    cases, present = ways ** (len(pairs) - len(chunk.fixed)), {}
    for i, pair in enumerate(pairs):
        fillings = _fillings(graph_class, *pair)
        for e in graph_class.edges_between(*pair):
            has = np.array([e in filling for filling in fillings])
            period = (
                has[[chunk.fixed[i]]] if i < len(chunk.fixed) else has.repeat(ways ** (i - len(chunk.fixed)))
            )
            present[e] = np.tile(period, cases // len(period))
    return present, cases


def _packed(column: Any) -> int:
    return int.from_bytes(np.packbits(column, bitorder="little").tobytes(), "little")


def _unpacked(mask: int, cases: int) -> Any:
    packed = np.frombuffer(mask.to_bytes(cases // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=cases, bitorder="little")


def _orbits(examples: Examples, size: int) -> Iterator[tuple[int, int]]:
    """For each model up to relabelling, its sparsest graph and its number of labellings."""
    variables = _frame(size).variables
    statements = triples(variables)
    index = {(frozenset((x, y)), frozenset(given)): i for i, (x, y, given) in enumerate(statements)}
    moves = []
    for order in permutations(variables):
        renamed = dict(zip(variables, order, strict=True)).__getitem__
        keys = (
            (frozenset(map(renamed, (x, y))), frozenset(map(renamed, given))) for x, y, given in statements
        )
        moves.append([index[key] for key in keys])
    seen: set[int] = set()
    for model in sorted(examples, key=examples.__getitem__):
        if model not in seen:
            check_time()
            separations = list(bits(model))
            orbit = {sum(1 << move[i] for i in separations) for move in moves}
            seen |= orbit
            yield examples[model], len(orbit)
