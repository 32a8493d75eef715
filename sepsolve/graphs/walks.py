"""The two ways to follow a table: one walk at a time, or many cases at once."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any, TypeVar

from sepsolve.clock import check_time
from sepsolve.display import Displayed
from sepsolve.graphs.edges import BACK, REVERSED, Edge, spell
from sepsolve.graphs.tables import Table

V = TypeVar("V")
Steps = Mapping[str, list[tuple[str, str, V]]]  # vertex -> (step, neighbour, when the edge is there)
Node = tuple[str, int]  # a vertex and a state
Move = tuple[Node, str, Any]  # the node left, the step, and the edge's value


def steps_of(variables: Iterable[str], edges: Iterable[tuple[Edge, V]]) -> Steps[V]:
    check_time()
    steps: dict[str, list[tuple[str, str, V]]] = {v: [] for v in variables}
    for (a, kind, b), value in edges:
        steps[a].append((kind, b, value))
        steps[b].append((REVERSED[kind], a, value))
    return steps


@dataclass(frozen=True)
class Walk(Displayed):
    """Steps (a, sign, b), each starting where the last one ended. A vertex may repeat."""

    steps: tuple[Edge, ...]

    def __str__(self) -> str:
        return spell(self.steps[0][0]) + "".join(f" {sign} {spell(b)}" for _, sign, b in self.steps)


class Trace:
    """A breadth-first search that remembers its way. It stops at the first of `targets`."""

    def __init__(
        self,
        table: Table,
        steps: Steps[Any],
        sources: Iterable[str],
        given: Container[str] = (),
        targets: Container[str] = (),
        present: Callable[[Any], bool] | None = None,
    ) -> None:
        check_time()
        self.entered: dict[Node, Move | None] = {(v, 0): None for v in sources}
        self.arrived: dict[str, Move] = {}
        self.target: str | None = None
        entered, arrived, ends = self.entered, self.arrived, table.ends
        queue = list(entered)
        for node in queue:
            row = table.rows[node[1]]
            for step, w, value in steps[node[0]]:
                landing = row.get(step)
                if landing is None or (present and not present(value)):
                    continue
                if w not in arrived and landing[0] in ends:
                    arrived[w] = node, step, value
                    if w in targets:
                        self.target = w
                        return
                state = landing[w in given]
                if state is not None and (w, state) not in entered:
                    entered[w, state] = node, step, value
                    queue.append((w, state))

    def moves(self, end: str) -> Iterator[Move]:
        """A shortest way to `end`, last move first."""
        move: Move | None = self.arrived[end]
        while move:
            yield move
            move = self.entered[move[0]]

    def walk(self, end: str) -> Walk:
        steps = []
        for (v, _), step, _ in self.moves(end):
            steps.append((v, step, end))
            end = v
        return Walk(tuple(reversed(steps)))


def spread(
    table: Table,
    steps: Steps[Any],
    start: Mapping[str, Any],
    given: Mapping[str, Any],
    false: Any = 0,
    rank: Mapping[str, int] | None = None,
) -> dict[str, Any]:
    """In which cases a walk arrives at each vertex.

    Values are sets of cases with `&`, `|` and `^`: bits of an integer, or a decision diagram.
    An edge whose value is True is there in every case. A `rank` that rises along arrows lets each sweep
    run with the flow, so that a long path takes one sweep and not one for each step.
    """
    entered: list[dict[str, Any]] = [dict(start), *({} for _ in table.rows[1:])]
    arrived: dict[str, Any] = {}
    flow = [-1 if BACK in row else 1 for row in table.rows]
    queue = sorted((0, 0, flow[0] * rank[v] if rank else 0, v) for v in start)
    waiting = {(v, 0) for v in start}
    while queue:
        check_time()
        sweep, state, place, v = heappop(queue)
        waiting.remove((v, state))
        cases, row = entered[state][v], table.rows[state]
        for step, w, present in steps[v]:
            landing = row.get(step)
            if landing is None:
                continue
            moved = cases if present is True else cases & present
            plain, if_given = landing
            if plain in table.ends:
                arrived[w] = arrived[w] | moved if w in arrived else moved
            if plain != if_given and w in given:
                stopped = moved & given[w]
                outcomes: tuple[tuple[int | None, Any], ...] = (plain, moved ^ stopped), (if_given, stopped)
            else:
                outcomes = ((plain, moved),)
            for landed, more in outcomes:
                if landed is None:
                    continue
                before = entered[landed].get(w, false)
                if (after := before | more) != before:
                    entered[landed][w] = after
                    if (w, landed) not in waiting:
                        waiting.add((w, landed))
                        there = flow[landed] * rank[w] if rank else 0
                        behind = (landed, there) < (state, place) if rank else True
                        heappush(queue, (sweep + behind, landed, there, w))
    return arrived


def bits(mask: int) -> Iterator[int]:
    """The positions of the ones in `mask`, from the lowest."""
    digits = bin(mask)[:1:-1]
    position = digits.find("1")
    while position >= 0:
        yield position
        position = digits.find("1", position + 1)
