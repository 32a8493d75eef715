"""Finding an argument: what each line adds to the facts so far, and a case split when none adds anything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice
from typing import Literal

from sepsolve.encode.causes import CommonCause
from sepsolve.encode.lemmas import Valuation
from sepsolve.errors import InputError
from sepsolve.logic.atoms import Adjacent, Ancestor, HasEdge, Inseparable, Tiers
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.problem import Problem
from sepsolve.search.sources import Marginals, NoSource
from sepsolve.search.tester import Tester, Viewer, mentioned
from sepsolve.shrinking import shrink

Kind = Literal["line", "deduction", "supposition", "contradiction", "conclusion"]
EFFORT = 150_000  # solver calls times pairs of variables; past it, one step takes all the lines at once
SMALL = 6  # in a window of this size, facts about every pair are sought


@dataclass(eq=False)
class Node:
    place: int  # the lines come first, in their order
    kind: Kind
    claim: Formula | None
    grounds: Sequence["Node"] = ()


class _TooLong(Exception):
    pass


def derivation(problem: Problem) -> list[Node]:
    """The steps that the last contradiction rests on, in order."""
    viewer = Tester(problem).settle([line.formula for line in problem.lines])
    if not isinstance(viewer, Viewer):
        raise InputError(f"these lines are no conflict: {viewer} satisfies them")
    deriver = _Deriver(problem, viewer)
    if len(problem.lines) > SMALL and (found := Marginals(problem).without_source()):
        return deriver.by_sources(found)
    try:
        return deriver.trimmed(deriver.refute([line for line in deriver.lines if line not in deriver.rules]))
    except _TooLong:
        if deriver.dismissing:
            return deriver.in_two_parts()
        return [deriver.node("contradiction", None, deriver.lines)]


def _is_fact(formula: Formula | None) -> bool:
    atom = formula.part if isinstance(formula, Not) else formula
    return isinstance(atom, HasEdge | Adjacent | Inseparable | Ancestor)


def _not_anterior(a: str, b: str) -> Formula:
    return Tiers(((b,), (a,)))


class _Deriver:
    def __init__(self, problem: Problem, viewer: Viewer) -> None:
        self.problem, self.viewer = problem, viewer
        self._places, self._effort = count(), 0
        self.lines = [self.node("line", line.formula) for line in problem.lines]
        self.names = {
            node: set(line.formula.names()) for node, line in zip(self.lines, problem.lines, strict=True)
        }
        # Lines about variables out of view act only all together, so every step may draw on them.
        in_view = set(viewer.window.variables)
        self.dismissing = any(not mentioned([line.formula]) <= in_view for line in problem.lines)
        self.rules = [
            node
            for node, line in zip(self.lines, problem.lines, strict=True)
            if not _is_fact(line.formula) and mentioned([line.formula]) <= in_view
        ]

    def node(self, kind: Kind, claim: Formula | None, grounds: Sequence[Node] = ()) -> Node:
        return Node(next(self._places), kind, claim, grounds)

    def example(self, grounds: Sequence[Node], against: Formula | None = None) -> Valuation | None:
        """A case in which the grounds hold and the claim fails. If there is none, the claim follows."""
        self._effort += len(self.viewer.window.variables) ** 2
        formulas = [*(ground.claim for ground in grounds), None if against is None else ~against]
        return self.viewer.prover.satisfy([self.viewer.literal(f) for f in formulas if f is not None])

    def checked(self, claim: Formula | None, grounds: Sequence[Node]) -> Node:
        counterexample = self.example(grounds, claim)
        assert counterexample is None
        return self.node("contradiction" if claim is None else "deduction", claim, grounds)

    def by_sources(self, found: NoSource) -> list[Node]:
        node_of = dict(zip(self.problem.lines, self.lines, strict=True))
        steps = [
            self.checked(_not_anterior(u, side), [node_of[line] for line in lines])
            for u, side, lines in found.dismissals
        ]
        return [*steps, self.checked(None, [node_of[found.dependence], *steps])]

    def in_two_parts(self) -> list[Node]:
        """What the lines in view force, and that no variable out of view can bring that about."""
        self._effort = 0
        facts = list(self._consequences(self.rules, []))
        grounds = [*(line for line in self.lines if line not in self.rules), *facts]
        return self.trimmed(
            self.node("contradiction", None, grounds + self.rules * bool(self.example(grounds)))
        )

    def refute(self, known: list[Node]) -> Node:
        """One line at a time is the easiest to follow, then two. Two that end it are too great a leap."""
        singles = [[rule] for rule in self.rules] or [[]]
        pairs = [[a, b] for a, b in combinations(self.rules, 2) if len(self.names[a] & self.names[b]) > 1]
        while True:
            for grounds in [*(group + known for group in singles), *pairs]:
                if not self.example(grounds):
                    return self.node("contradiction", None, grounds)
            if news := self._news(singles, known) or self._news(pairs, known):
                known = known + news
            elif case := list(islice(self._undecided(known, set(self.viewer.window.variables)), 1)):
                supposed = self.node("supposition", case[0])
                refuted = self.refute([*known, supposed])
                known = [*known, self.node("conclusion", ~case[0], [supposed, refuted])]
            else:
                return self.node("contradiction", None, self.rules + known)

    def _news(self, groups: list[list[Node]], known: list[Node]) -> list[Node]:
        found: dict[Formula | None, Node] = {}
        for group in groups:
            for node in self._consequences(group, known):
                found.setdefault(node.claim, node)
        return list(found.values())

    def _undecided(self, known: list[Node], touching: set[str]) -> Iterator[Formula]:
        """Edges, adjacencies and paths between variables that share a line."""
        variables, graph_class = self.viewer.window.variables, self.problem.graph_class
        decided = {f for node in known if node.claim is not None for f in (node.claim, ~node.claim)}
        shared = [names for names in self.names.values() if not names.isdisjoint(touching)]
        pairs = [
            pair
            for pair in combinations(variables, 2)
            if len(variables) <= SMALL or any(names.issuperset(pair) for names in shared)
        ]
        joined = [names for line, names in self.names.items() if line not in self.rules]
        pairs.sort(key=lambda pair: set(pair) not in joined)
        facts: list[Formula] = [HasEdge(e) for pair in pairs for e in graph_class.edges_between(*pair)]
        if self.dismissing:
            facts[:0] = (CommonCause(a, b, variables) for a, b in combinations(variables, 2))
        facts += (Adjacent(*pair) for pair in pairs)
        facts += (~_not_anterior(*pair) for a, b in pairs for pair in ((a, b), (b, a)))
        return (fact for fact in facts if fact not in decided)

    def _consequences(self, group: list[Node], known: list[Node]) -> Iterator[Node]:
        grounds, literal = group + known, self.viewer.literal
        if (example := self.example(grounds)) is None:
            return
        facts = self._undecided(known, {v for line in group for v in self.names[line]})
        claims = [fact if example.holds(literal(fact)) else ~fact for fact in facts]
        while claims:
            if self._effort > EFFORT:
                raise _TooLong
            claim, *claims = claims
            if example := self.example(grounds, claim):
                claims = [other for other in claims if example.holds(literal(other))]
            else:
                yield self.node("deduction", claim, grounds)

    def trimmed(self, last: Node) -> list[Node]:
        """Keeps of each step's grounds only what it needs, and of the steps only what `last` needs."""
        used, seen = [last], {last}
        for node in used:
            if node.kind in ("deduction", "contradiction"):
                node.grounds = self._needed(node, seen)
            used += (ground for ground in node.grounds if ground not in seen)
            seen.update(node.grounds)
        return sorted((node for node in used if node.kind != "line"), key=lambda node: node.place)

    def _needed(self, node: Node, at_hand: set[Node]) -> list[Node]:
        """The latest steps are the first to be dropped, unless the argument needs them anyway."""
        grounds = sorted(node.grounds, key=lambda g: (g.kind == "line" or g in at_hand, -g.place))
        return shrink(grounds, lambda fewer: not self.example(fewer, node.claim))
