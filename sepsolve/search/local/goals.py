"""What local search aims at: that some walks arrive and others do not."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sepsolve.encode.circuit import TRUE
from sepsolve.encode.lemmas import Valuation
from sepsolve.graphs.edges import Edge
from sepsolve.graphs.tables import CONNECTING, Table
from sepsolve.graphs.world import World
from sepsolve.search.statements import Statements


class Case(NamedTuple):
    table: Table
    sources: tuple[str, ...]
    given: tuple[str, ...]


class Goal(NamedTuple):
    case: Case
    target: str
    arrives: bool


@cache
def one_step(kind: str) -> Table:
    return Table(kind, ({kind: (1, 1)}, {}), "SE", frozenset({1}))


def stated_goals(statements: Statements) -> Iterator[Goal]:
    cases = [Case(CONNECTING, (x,), given) for x, given in statements.cases]
    for arrives, filed in ((False, statements.apart), (True, statements.joined)):
        for y, lines in filed.items():
            yield from (Goal(cases[case], y, arrives) for case in lines if cases[case].sources[0] < y)


def implied_goals(
    literals: Iterable[int], world: World[int], edge_of: Mapping[int, Edge], proposal: Valuation
) -> Iterator[Goal]:
    """Goals that make the literals true. Of an `or`, they follow the part that the solver last relied on.

    Walks whose course depends on other walks are left out.
    """
    circuit, todo = proposal.circuit, list(dict.fromkeys(literals))
    seen = set(todo)
    for literal in todo:
        if edge := edge_of.get(abs(literal)):
            yield Goal(Case(one_step(edge[1]), edge[:1], ()), edge[2], literal > 0)
        elif inputs := circuit.gates.get(abs(literal)):
            parts = list(inputs) if literal > 0 else [max((-each for each in inputs), key=proposal.claims)]
            todo += (part for part in parts if part not in seen)
            seen.update(parts)
        elif abs(literal) in circuit.arrivals:
            walks, target = circuit.arrivals[abs(literal)]
            steps = world.connecting_steps if walks.table is CONNECTING else world.steps
            if walks.steps is steps and {*walks.start.values(), *walks.given.values()} == {TRUE}:
                yield Goal(Case(walks.table, tuple(walks.start), tuple(walks.given)), target, literal > 0)
