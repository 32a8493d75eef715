"""Which pairs no test separates. Tests are chosen as in stable PC and, where causes may be hidden, FCI+.

Colombo and Maathuis (2014) describe the first, and Claassen, Mooij and Heskes (2013) the second.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from sepsolve.clock import check_time
from sepsolve.data.independence import Data

Pair = tuple[str, str]  # in the order of the data, as are the variables of a given set
Given = tuple[str, ...]


class Skeleton:
    """`near` holds the neighbours of each variable, and `separators` a minimal one for each other pair."""

    def __init__(self, data: Data, alpha: float, most: int, hidden: bool) -> None:
        self.data, self.alpha, self.most = data, alpha, most
        self.p_values: dict[tuple[str, str, Given], float | None] = {}
        self.near = {v: [w for w in data.variables if w != v] for v in data.variables}
        self.separators: dict[Pair, Given] = {}
        self.doubt: dict[Pair, float] = {}  # the largest p-value so far
        for size in range(most + 1):
            # Edges go only after a whole round, so that the order of the columns does not matter.
            found = [(pair, self._first(pair, self.subsets(pair, [size]))) for pair in self.pairs()]
            self._separate({pair: given for pair, given in found if given is not None})
            if all(len(near) <= size + 1 for near in self.near.values()):
                break
        while hidden and (remote := self._remote_separators()):
            self._separate(remote)

    def ordered(self, some: Iterable[str]) -> Given:
        return tuple(sorted(some, key=self.data.position.__getitem__))

    def pair(self, a: str, b: str) -> Pair:
        return (a, b) if self.data.position[a] < self.data.position[b] else (b, a)

    def pairs(self) -> list[Pair]:
        return [(a, b) for a, near in self.near.items() for b in near if self.pair(a, b) == (a, b)]

    def subsets(self, pair: Pair, sizes: Sequence[int]) -> Iterator[Given]:
        """Sets of these sizes from the neighbours of either variable."""
        for v in pair:
            others = [w for w in self.near[v] if w not in pair]
            yield from chain.from_iterable(combinations(others, size) for size in sizes)

    def p_value(self, pair: Pair, given: Given) -> float:
        """0 for a test that cannot be made: it removes no edge."""
        if len(given) > self.most:
            return 0
        if (key := (*pair, given)) not in self.p_values:
            check_time()
            outcome = self.data.outcome(*key)
            self.p_values[key] = outcome.p if outcome else None
        return self.p_values[key] or 0

    def _first(self, pair: Pair, candidates: Iterable[Given]) -> Given | None:
        """The first candidate that separates the pair."""
        for given in candidates:
            self.doubt[pair] = max(p := self.p_value(pair, given), self.doubt.get(pair, 0))
            if p > self.alpha:
                return given
        return None

    def _separate(self, found: dict[Pair, Given]) -> None:
        self.separators |= found
        self.near = {v: [w for w in near if self.pair(v, w) not in found] for v, near in self.near.items()}

    def _remote_separators(self) -> dict[Pair, Given]:
        """Separators that need a variable adjacent to neither end.

        Such a pair is the middle of three arcs whose outer ends are apart. It is separated by some of its
        neighbours, closed under adding the separator of any two members.
        """
        spouses, found = self._spouses(), {}
        for pair in self.pairs():
            x, y = pair
            if y in spouses[x] and any(
                u != v and v not in self.near[u] for u in spouses[x] - {y} for v in spouses[y] - {x}
            ):
                around = self.ordered({*self.near[x], *self.near[y]} - {x, y})
                sizes = range(min(len(around), self.most) + 1)
                bases = chain.from_iterable(combinations(around, size) for size in sizes)
                if (given := self._first(pair, (self._closed(pair, base) for base in bases))) is not None:
                    found[pair] = self._minimal(pair, given)
        return found

    def _spouses(self) -> dict[str, set[str]]:
        """The neighbours of each variable such that neither is an ancestor of the other.

        A variable that spoils a minimal separator is no ancestor of its members or of the separated pair.
        """
        involving: dict[str, list[Pair]] = {v: [] for v in self.near}
        for pair, given in self.separators.items():
            for v in (*pair, *given):
                involving[v].append(pair)

        def no_ancestor(w: str, v: str) -> bool:
            return any(
                self.p_value(pair, self.ordered([*given, w])) <= self.alpha
                for pair in involving[v]
                if w not in pair and w not in (given := self.separators[pair])
            )

        spouses: dict[str, set[str]] = {v: set() for v in self.near}
        for a, b in self.pairs():
            if no_ancestor(a, b) and no_ancestor(b, a):
                spouses[a].add(b)
                spouses[b].add(a)
        return spouses

    def _closed(self, pair: Pair, base: Given) -> Given:
        check_time()
        members = [*pair, *base]
        for i, v in enumerate(members):
            for w in members[:i]:
                members += [u for u in self.separators.get(self.pair(v, w), ()) if u not in members]
        return self.ordered(members[2:])

    def _minimal(self, pair: Pair, given: Given) -> Given:
        while (fewer := self._first(pair, combinations(given, len(given) - 1) if given else ())) is not None:
            given = fewer
        return given
