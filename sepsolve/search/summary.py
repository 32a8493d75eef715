"""What the graphs of a set have in common."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from typing import Generic, Literal, NamedTuple, TypeVar

from sepsolve.display import Displayed
from sepsolve.errors import unknown
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, REVERSED, Edge, edge
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL, Link
from sepsolve.graphs.tables import along
from sepsolve.graphs.walks import Trace
from sepsolve.logic.atoms import Adjacent, Ancestor, HasEdge
from sepsolve.logic.formulas import Formula, Or
from sepsolve.parallel.jobs import shared, values
from sepsolve.search.backbone import Backbone, EdgeBounds
from sepsolve.search.cubes import Witnesses
from sepsolve.search.finder import Finder

F = TypeVar("F", bound=tuple[str, ...])
Pair = tuple[str, str]
Mark = tuple[str, str, str]  # some edge between a and b has this mark at b
Verdict = Literal["always", "sometimes", "never"]
EFFORT_ALONE = (
    2_000_000  # before the rest is shared: one solver learns more from the easy questions than many
)
_STEPS_ENDING_IN = {HEAD: (ARROW, ARC), TAIL: (BACK, LINE)}


@dataclass(frozen=True)
class Tally(Generic[F]):
    """The features of one kind that every graph has, and those that some but not all have."""

    always: tuple[F, ...]
    sometimes: tuple[F, ...]
    key: Callable[[F], F] | None = field(default=None, init=False, compare=False, repr=False)

    @staticmethod
    def of(always: Collection[F], possible: Iterable[F]) -> "Tally[F]":
        return Tally(tuple(sorted(always)), tuple(sorted(f for f in possible if f not in always)))

    @cached_property
    def _verdicts(self) -> dict[F, Verdict]:
        verdicts: dict[F, Verdict] = dict.fromkeys(self.always, "always")
        return verdicts | dict.fromkeys(self.sometimes, "sometimes")

    def __getitem__(self, feature: F) -> Verdict:
        return self.verdict(self.key(feature) if self.key else feature)

    def verdict(self, feature: F) -> Verdict:
        """For a feature in the form in which it is listed."""
        return self._verdicts.get(feature, "never")


class Shown(NamedTuple):
    link: Link
    always: bool  # whether every graph has an edge of this form


@dataclass(frozen=True)
class Summary(Displayed):
    """Whatever a tally does not list never holds. A summary of edges only has no other tallies."""

    frame: Graph
    setting: str
    edges: Tally[Edge]
    adjacent: Tally[Pair] | None = None  # the lesser name first
    marks: Tally[Mark] | None = None
    ancestors: Tally[Pair] | None = None

    def __post_init__(self) -> None:
        """A feature that is misspelled, or the other way round, must not read as "never"."""
        keys: tuple[Callable[..., object], ...] = _edge_key, _pair_key, _mark_key, _ends_key
        for tally, key in zip((self.edges, self.adjacent, self.marks, self.ancestors), keys, strict=True):
            if tally is not None:
                object.__setattr__(tally, "key", partial(key, self.frame))

    @property
    def always(self) -> tuple[Edge, ...]:
        return self.edges.always

    @property
    def sometimes(self) -> tuple[Edge, ...]:
        return self.edges.sometimes

    def picture(self) -> list[Shown]:
        """The certain edges, and for each pair one link for the others, with a circle where their marks vary.

        For a class of DAGs this is the pattern, and for a class of MAGs the PAG.
        """
        certain = {_pair(e) for e in self.always}
        varying: dict[Pair, list[Edge]] = {}
        for e in self.sometimes:
            varying.setdefault(_pair(e), []).append(e)
        shown = [Shown(_link(_pair(e), [e]), True) for e in self.always]
        for pair, some in varying.items():
            joined = pair not in certain and self.adjacent is not None and self.adjacent[pair] == "always"
            shown.append(Shown(_link(pair, some), joined))
        return shown


def _ends_key(frame: Graph, feature: Sequence[object]) -> Pair:
    frame.check_known(ends := (str(feature[0]), str(feature[-1])))
    return ends


def _pair_key(frame: Graph, pair: Pair) -> Pair:
    a, b = sorted(_ends_key(frame, pair))
    return a, b


def _edge_key(frame: Graph, feature: Edge) -> Edge:
    a, b = _ends_key(frame, feature)
    if feature[1] not in REVERSED:
        raise unknown("edge", feature[1], REVERSED)
    return edge(a, feature[1], b)


def _mark_key(frame: Graph, mark: Mark) -> Mark:
    a, b = _ends_key(frame, mark)
    if mark[1] not in _STEPS_ENDING_IN:
        raise unknown("mark", mark[1], _STEPS_ENDING_IN)
    return a, mark[1], b


def _pair(e: Edge) -> Pair:
    return min(e[0], e[2]), max(e[0], e[2])


def _link(pair: Pair, edges: list[Edge]) -> Link:
    a, b = pair
    ends = [{mark for _, mark, at in marks_of(edges) if at == v} for v in pair]
    at_a, at_b = (marks.pop() if len(marks) == 1 else CIRCLE for marks in ends)
    return (b, at_b, at_a, a) if at_a == HEAD != at_b else (a, at_a, at_b, b)


def pairs_of(edges: Iterable[Edge]) -> Iterator[Pair]:
    return map(_pair, edges)


def marks_of(edges: Iterable[Edge]) -> Iterator[Mark]:
    for a, kind, b in edges:
        yield a, TAIL if kind == LINE else HEAD, b
        yield b, HEAD if kind == ARC else TAIL, a


def ancestry_of(graph: Graph) -> Iterator[Pair]:
    return ((a, b) for a in graph.variables for b in Trace(along(ARROW), graph.steps, [a]).arrived)


def summarise(bounds: EdgeBounds, edges_only: bool) -> Summary:
    finder, problem = bounds.finder, bounds.finder.problem
    alone = EFFORT_ALONE if shared() else inf
    deque(bounds.tighten(alone), 0)
    bounds.graphs += _settle_in_parts(bounds, finder, finder.edges, HasEdge)
    edges = Tally.of(bounds.always, bounds.possible)
    if edges_only:
        return Summary(problem.frame, problem.setting, edges)
    graphs = list(bounds.graphs)
    least, most = (problem.frame.variant(some) for some in (edges.always, edges.always + edges.sometimes))

    def tally(features: Callable[[Graph], Iterable[F]], claim: Callable[[F], Formula]) -> Tally[F]:
        backbone, certain = Backbone(features, graphs), set(features(least))
        unsure = [f for f in dict.fromkeys(features(most)) if f not in certain]
        graphs.extend(
            backbone.settle(
                finder, unsure, lambda f: finder.literal(claim(f)), lambda: graphs[-1].edges, alone
            )
        )
        graphs.extend(_settle_in_parts(backbone, finder, unsure, claim))
        return Tally.of(backbone.always, backbone.possible)

    adjacent: Tally[Pair] = tally(lambda graph: pairs_of(graph.edges), lambda pair: Adjacent(*pair))
    marks: Tally[Mark] = tally(lambda graph: marks_of(graph.edges), _marked)
    ancestors: Tally[Pair] = tally(ancestry_of, lambda pair: Ancestor(*pair))
    return Summary(problem.frame, problem.setting, edges, adjacent, marks, ancestors)


def _marked(mark: Mark) -> Formula:
    a, end, b = mark
    return Or(tuple(HasEdge(edge(a, step, b)) for step in _STEPS_ENDING_IN[end]))


def _settle_in_parts(
    backbone: Backbone[F], finder: Finder, features: Iterable[F], claim: Callable[[F], Formula]
) -> Iterator[Graph]:
    flips = [~claim(f) if f in backbone.always else claim(f) for f in backbone.unsettled(features)]
    if not flips:
        return
    job = Witnesses(finder, flips)
    for witnesses in values(job, job.parts()):
        for graph in finder.problem.frame.variants(tuple(map(tuple, edges)) for edges in witnesses):
            backbone.see(graph)
            yield graph
