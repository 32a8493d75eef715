"""What follows from one or two statements in every class. encodings/shortcuts.md has the arguments."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from sepsolve.graphs.edges import ARC, ARROW, LINE, Edge
from sepsolve.graphs.walks import bits
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.formulas import Formula, Not
from sepsolve.search.statements import Fact, Statements


class Deduction(NamedTuple):
    premises: tuple[Fact, ...]
    options: tuple[Formula, ...]  # one of these holds


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _flows(edge: Edge) -> list[tuple[str, str]]:
    """The ways in which the edge makes one variable anterior to the other."""
    a, kind, b = edge
    return {ARROW: [(a, b)], LINE: [(a, b), (b, a)], ARC: []}[kind]


def _extended(statements: Statements, a: str, b: str) -> int:
    """The cases in which a is reached and b must not be."""
    return (statements.joined_mask[a] | statements.sources[a]) & statements.apart_mask[b]


def _premises(statements: Statements, cases: int, a: str, b: str) -> tuple[Fact, ...]:
    case = _lowest(cases & statements.sources[a] or cases)
    separation = statements.fact(case, b, True)
    return (separation,) if statements.cases[case][0] == a else (separation, statements.fact(case, a, False))


def excluded(statements: Statements, edge: Edge) -> tuple[Fact, ...]:
    """Statements that rule the edge out, if any do.

    A separated pair has no edge. A walk that reaches a goes on along `a -> b` or `a -- b`, and so reaches b.
    """
    a, _, b = edge
    if cases := statements.sources[a] & statements.apart_mask[b]:
        return _premises(statements, cases, a, b)
    for tail, head in _flows(edge):
        if cases := _extended(statements, tail, head):
            return _premises(statements, cases, tail, head)
    return opening(statements, edge)


def opening(statements: Statements, edge: Edge) -> tuple[Fact, ...]:
    """Two walks that reach a are joined up by `a -> z` or `a -- z` if z is given."""
    for a, z in _flows(edge):
        reached = statements.joined_mask[a] & statements.given[z]
        for case in islice(bits(reached), len(statements.apart)):  # those with the fewest given variables
            y, given = statements.cases[case]
            if cases := reached & statements.apart_mask[y] & statements.with_given(given):
                return *_premises(statements, cases, a, y), statements.fact(case, a, False)
    return ()


def colliders(statements: Statements, edges: Iterable[Edge]) -> Iterator[Deduction]:
    """A walk that reaches a goes on along `a -> z <- b` or `a -> z <-> b` if z is given."""
    heads: dict[str, list[tuple[str, Edge]]] = {}
    for edge in edges:
        a, kind, b = edge
        for tail, head in {ARROW: [(a, b)], ARC: [(a, b), (b, a)], LINE: []}[kind]:
            heads.setdefault(head, []).append((tail, edge))
    for z, into in heads.items():
        for a, first in into:
            reached = statements.sources[a] | (statements.joined_mask[a] if first[1] == ARROW else 0)
            if reached := reached & statements.given[z]:
                for b, second in into:
                    if cases := reached & statements.apart_mask[b]:
                        options = Not(HasEdge(first)), Not(HasEdge(second))
                        yield Deduction(_premises(statements, cases, a, b), options)
