"""Equivalence by induction along walks. encodings/certificates.md has the argument."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, starmap

from sepsolve.clock import check_time
from sepsolve.encode.circuit import TRUE, Place, Walks
from sepsolve.encode.theory import Theory
from sepsolve.graphs.edges import spell
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.walks import steps_of

Lemma = tuple[int, ...]  # a clause that begins with "this place is not reached"


class Induction(Theory):
    """The connecting walks of two graphs, from any left side and with any other variables given."""

    def __init__(self, first: Graph, second: Graph, separation: str) -> None:
        super().__init__(first.observed)
        self.left, self.given = (
            {v: self.input(f"{role} {spell(v)}") for v in self.variables} for role in ("left", "given")
        )
        for v in self.variables:
            self.add(-self.left[v], -self.given[v])
        for name, graph in {"first": first, "second": second}.items():
            steps = steps_of(graph.variables, ((e, TRUE) for e in graph.under(separation).edges))
            given = self.given | dict.fromkeys(graph.selected, TRUE)
            marks: dict[Place, int] = {
                (v, state): self.variable() for v in steps for state in range(len(CONNECTING.states))
            }
            self.walks[name] = Walks(CONNECTING, steps, self.left, given, marks)
        one, other = self.walks.values()
        self.directions = (one, other), (other, one)

    def goals(self, one: Walks, other: Walks) -> list[Lemma]:
        """Where a walk of one graph can end, a walk of the other can."""
        ends = sorted(CONNECTING.ends)
        return [
            (-one.variables[v, state], *(other.variables[v, end] for end in ends))
            for v in self.variables
            for state in ends
        ]

    def fails(self, invariant: Iterable[Lemma]) -> int:
        """True if a start or a step breaks a lemma or a goal. If none ever does, then no walk does."""
        claims: dict[int, list[int]] = {}
        for lemma in chain(invariant, *starmap(self.goals, self.directions)):
            claims.setdefault(-lemma[0], []).append(self.any(lemma[1:]))
        return self.any(breach for walks in self.walks.values() for breach in self._breaches(walks, claims))

    def _breaches(self, walks: Walks, claims: Mapping[int, list[int]]) -> Iterator[int]:
        holds = {
            place: self.all(claims.get(mark, ()))
            for place, mark in walks.variables.items()
            if place[1] is not None
        }
        for place in holds:
            check_time()
            steps = [self.all([holds[before], *needed]) for before, *needed in walks.arcs_into(place)]
            yield self.all([self.any([walks.starts_at(place), *steps]), -holds[place]])
