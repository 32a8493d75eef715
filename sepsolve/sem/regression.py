"""Which regression, or else which instrument, estimates a path coefficient in one graph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sepsolve.display import Displayed
from sepsolve.graphs.blankets import anterior_cases, batches, blanket, cases_of
from sepsolve.graphs.edges import ARROW, BACK, Names, spell, spell_all
from sepsolve.graphs.separators import minimal_separators
from sepsolve.graphs.tables import along
from sepsolve.graphs.walks import Trace, Walk, bits
from sepsolve.logic.regression import consistent
from sepsolve.sem.diagrams import as_diagram


class Instrument(NamedTuple):
    """Cov(variable, y | given) / Cov(variable, x | given) is the coefficient of x -> y."""

    variable: str
    given: tuple[str, ...]

    def __str__(self) -> str:
        return spell(self.variable) + (f" given {spell_all(self.given)}" if self.given else "")


class Obstacle(NamedTuple):
    reason: str
    walk: Walk


@dataclass(frozen=True)
class Regression(Displayed):
    """True if the regression `on` is consistent for x -> y, or, where none was named, if some regression is.

    `zero`: the coefficient of x must be zero. `zero_without_arrow`: it is zero if the path coefficient is.
    `regressors` is a set that works. If none does, `instrument` is one, unless there is none of those either.
    """

    x: str
    y: str
    has_arrow: bool
    on: tuple[str, ...] | None
    obstacle: Obstacle | None
    zero: bool | None
    zero_without_arrow: bool | None
    regressors: tuple[str, ...] | None
    instrument: Instrument | None

    def __bool__(self) -> bool:
        return self.obstacle is None

    @property
    def answer(self) -> str:
        return "yes" if self else "no"

    def to_json(self) -> dict[str, Any]:
        reason, walk = self.obstacle or (None, None)
        data = {"answer": self.answer, **vars(self), "reason": reason, "walk": walk and walk.steps}
        del data["obstacle"]
        return data | {"instrument": self.instrument and self.instrument._asdict()}

    def __str__(self) -> str:
        x, y, shown = spell(self.x), spell(self.y), self.on or self.regressors
        subject = f"regressing {y} on {spell_all(shown)} is" if shown else "no regression is"
        lines = [f"{self.answer}: {subject}{' not' * bool(shown and not self)} consistent for {x} -> {y}"]
        if not self.has_arrow:
            lines.append(f"the graph has no arrow {x} -> {y}, so its path coefficient is zero")
        if self.obstacle:
            lines.append(f"{self.obstacle.reason}: {self.obstacle.walk}")
        if self.zero:
            lines.append(f"the regression coefficient of {x} must be zero")
        elif self.zero is not None:
            when = "is zero if" if self.zero_without_arrow else "need not be zero even if"
            lines.append(f"the regression coefficient of {x} {when} the path coefficient is zero")
        if not self and self.regressors:
            lines.append(f"regress on {spell_all(self.regressors)} instead")
        elif not self:
            found = f"instrument: {self.instrument}" if self.instrument else "there is no instrument either"
            lines += ["no other regression is consistent"] * bool(self.on) + [found]
        return "\n".join(lines)


class _Arrow:
    def __init__(self, graph: object, x: str, y: str, on: Names = ()) -> None:
        self.graph, claim = as_diagram(graph), consistent(x, y, on)
        self.graph.check_observed(claim.names())
        self.x, self.y, self.others = claim.x, claim.y, claim.given or ()
        self.cut = self.graph.variant(e for e in self.graph.edges if e != (self.x, ARROW, self.y))
        self.present = len(self.cut.edges) < len(self.graph.edges)
        # Descendants of y carry its coefficient back into the estimate, which is harmless if that is zero.
        self.below = Trace(along(ARROW), self.graph.steps, [self.y] * self.present)

    def feedback(self, given: Iterable[str]) -> Obstacle | None:
        y = spell(self.y)
        for v in (self.y, *self.graph.selected, *given):
            if v in self.below.arrived:
                role = "selected variable" if v in self.graph.selected else "regressor"
                reason = f"{y} lies on a cycle" if v == self.y else f"the {role} {spell(v)} descends from {y}"
                return Obstacle(reason, self.below.walk(v))
        return None

    def regressors(self) -> Iterator[tuple[str, ...]]:
        # A minimal separator lies among the ancestors, so it holds no descendant of y if these hold none.
        if not self.feedback(()):
            yield from ((self.x, *others) for others in minimal_separators(self.cut, self.x, self.y))

    def unblockable(self) -> Obstacle | None:
        anterior = set(self.cut.anterior([self.x, self.y, *self.cut.selected])) - {self.x, self.y}
        walk = self.cut.connection(self.x, self.y, [v for v in self.cut.observed if v in anterior])
        return (
            Obstacle("no set of regressors blocks this walk without opening another", walk) if walk else None
        )

    def instruments(self) -> Iterator[Instrument]:
        """The test of `logic.regression.Instrumented`, with a bit for each candidate, then the solver.

        Where an instrument needs more than ancestors, its walk to x has a last collider that is no ancestor
        of y. That collider is relevant, so it would pass the test itself were it not on a cycle.
        """
        cut, x, y = self.cut, self.x, self.y
        below = Trace(along(ARROW), cut.steps, [y] * self.present).arrived
        if any(v in below for v in (y, *cut.selected)):
            return
        parents = set(cut.neighbours(x, BACK))
        candidates = [v for v in cut.observed if v not in (x, y) and v not in below]
        found, near_misses = False, list[str]()
        for batch in batches(cut, sorted(candidates, key=lambda v: v not in parents)):
            own, inside = cases_of([[z] for z in batch]), anterior_cases(cut, [(z, y) for z in batch])
            near = blanket(cut, {y: (1 << len(batch)) - 1}, inside)
            border = {v: near.get(v, 0) & inside.get(v, 0) for v in cut.observed if v != y}
            reached = blanket(cut, own, border)
            relevant = reached.get(x, 0) & ~border[x]
            valid = relevant & ~sum(own[z] & border[z] for z in batch)
            found, near_misses = found or bool(valid), near_misses + [batch[i] for i in bits(relevant)]
            given: dict[int, list[str]] = {i: [] for i in bits(valid)}
            for v, cases in border.items():
                for i in bits(cases & reached.get(v, 0) & valid):
                    given[i].append(v)
            for i in sorted(given, key=lambda i: len(given[i])):
                yield Instrument(batch[i], tuple(given[i]))
        if not found and self._on_other_cycles(near_misses):
            from sepsolve.sem.instrument_search import search

            if solved := search(cut, x, y, candidates):
                yield Instrument(*solved)

    def _on_other_cycles(self, some: list[str]) -> bool:
        cut = self.cut
        outside = set(some).difference(cut.anterior([self.y, *cut.selected]))
        return any(cut.rank[v] == cut.rank[w] for v in outside for w in cut.neighbours(v, BACK))


def regress(graph: object, x: str, y: str, on: Names | None = None) -> Regression:
    """Whether regressing y on x and `on` is consistent for x -> y. Without `on`: whether any set is."""
    arrow = _Arrow(graph, x, y, () if on is None else on)
    x, y, others = arrow.x, arrow.y, arrow.others
    if on is None:
        named = zero = zero_without_arrow = None
        working = next(arrow.regressors(), None)
        obstacle = None if working else arrow.feedback(()) or arrow.unblockable()
    else:
        named, walk = (x, *others), arrow.cut.connection(x, y, others)
        zero, zero_without_arrow = not (walk or arrow.present), not walk
        obstacle = arrow.feedback(others) or (Obstacle("this walk is open", walk) if walk else None)
        working = next(arrow.regressors(), None) if obstacle else named
    instrument = None if working else next(arrow.instruments(), None)
    return Regression(x, y, arrow.present, named, obstacle, zero, zero_without_arrow, working, instrument)


def regressors(graph: object, x: str, y: str) -> Iterator[tuple[str, ...]]:
    """Every minimal set, x first, on which the regression of y is consistent for x -> y."""
    return _Arrow(graph, x, y).regressors()


def instruments(graph: object, x: str, y: str) -> Iterator[Instrument]:
    """Each variable that is an instrument for x -> y given a minimal set of ancestors of itself and y.

    Failing those, one that needs another set. If there is none, no variable is an instrument given any set.
    """
    return _Arrow(graph, x, y).instruments()
