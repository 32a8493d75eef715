"""Statements tried on two graphs, each a bit of an integer. They show which clauses are worth a proof."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_
from random import Random

from sepsolve.clock import check_time
from sepsolve.encode.circuit import TRUE, Walks
from sepsolve.encode.induction import Induction, Lemma
from sepsolve.graphs.walks import bits

AT_FIRST, PER_START = 1 << 16, 256  # two bounds on the random statements
VARIATIONS = 64


class Trials:
    """Judges clauses of these literals: given, not given, not reached in `one`, and reached in `other`."""

    def __init__(self, theory: Induction, one: Walks, other: Walks) -> None:
        self.theory, self.one, self.other = theory, one, other
        self.onward: dict[int, list[tuple[int, int]]] = {}  # from a place to the next, on a condition
        for walks in (one, other):
            for place, mark in walks.variables.items():
                for before, _, condition in walks.arcs_into(place):
                    self.onward.setdefault(walks.variables[before], []).append((mark, condition))
        self._false: dict[int, int] = {}
        self._random = Random(0)
        self._add_random()

    def against(self, clause: Iterable[int]) -> int:
        """The statements that break the clause."""
        return reduce(and_, map(self._false.__getitem__, clause))

    def first_against(self, clause: Iterable[int]) -> tuple[list[str], ...]:
        """The left side and the given set of one of them."""
        case, roles = next(bits(self.against(clause))), (self.theory.left, self.theory.given)
        return tuple([v for v, x in role.items() if self._false[-x] >> case & 1] for role in roles)

    def shortened(self, clause: Sequence[int]) -> Lemma:
        """Of a clause that no statement breaks, the first literal and a few others that do as well."""
        false, kept = self._false, [clause[0]]
        while cases := self.against(kept):
            check_time()
            kept.append(min(clause, key=lambda literal: (cases & false[literal]).bit_count()))
        for literal in reversed(kept[1:]):
            if not self.against(fewer := [each for each in kept if each != literal]):
                kept = fewer
        return tuple(kept)

    def add_around(self, assignment: Sequence[int]) -> None:
        """The statement of an assignment, and some that give slightly different variables."""
        left, given = (
            {v: (1 << VARIATIONS) - 1 if assignment[x - 1] > 0 else 0 for v, x in role.items()}
            for role in (self.theory.left, self.theory.given)
        )
        self._add(
            left, {v: cases ^ (self._rare(VARIATIONS, 3) & ~1) for v, cases in given.items()}, VARIATIONS
        )

    def _add_random(self) -> None:
        """Each variable starts as many. Some give nearly nothing, some half, and some nearly everything."""
        variables = self.theory.variables
        each = min(PER_START, AT_FIRST // (len(variables) + 1) + 1)
        size = each * len(variables)
        spared = [self._rare(size, 1) | self._rare(size, 2) for _ in range(5)]  # from one more halving
        inverted = self._rare(size, 2)
        given = {
            v: inverted ^ reduce(and_, (self._rare(size, 1) | cases for cases in [0, *spared]))
            for v in variables
        }
        self._add({v: ((1 << each) - 1) << (i * each) for i, v in enumerate(variables)}, given, size)

    def _rare(self, size: int, halvings: int) -> int:
        return reduce(and_, (self._random.getrandbits(size) for _ in range(halvings)))

    def _add(self, left: Mapping[str, int], given: Mapping[str, int], size: int) -> None:
        theory, every = self.theory, (1 << size) - 1
        true = {theory.left[v]: cases for v, cases in left.items()} | {TRUE: every}
        true |= {theory.given[v]: cases & ~left[v] for v, cases in given.items()}
        true |= {-literal: every ^ cases for literal, cases in true.items()}
        true |= self._reached(self.one, true)
        true |= {-mark: every ^ cases for mark, cases in self._reached(self.other, true).items()}
        for literal, cases in true.items():
            self._false[-literal] = self._false.get(-literal, 0) << size | cases

    def _reached(self, walks: Walks, true: Mapping[int, int]) -> dict[int, int]:
        reached = {mark: true[walks.starts_at(place)] for place, mark in walks.variables.items()}
        queue, waiting = deque(reached), set(reached)
        while queue:
            check_time()
            waiting.remove(before := queue.popleft())
            for mark, condition in self.onward.get(before, ()):
                if (cases := reached[mark] | (reached[before] & true[condition])) != reached[mark]:
                    reached[mark] = cases
                    if mark not in waiting:
                        waiting.add(mark)
                        queue.append(mark)
        return reached
