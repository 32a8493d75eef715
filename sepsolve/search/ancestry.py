"""Who is an ancestor of whom, at a bit for each pair. Even a sparse graph can have millions of such pairs."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress, repeat

from sepsolve.clock import check_time
from sepsolve.graphs.walks import bits
from sepsolve.search.summary import Pair, Tally, Verdict
from sepsolve.theorems.descent import Reach, either

SPARSE = 16  # with fewer ones than one in so many bits, it pays to look for them
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Ancestry(Tally[Pair]):
    """A tally whose pairs are spelled out only on demand. Bits number the variables in sorted order."""

    def __init__(self, variables: Iterable[str], reach: Mapping[str, Reach]) -> None:
        self._names = sorted(variables)
        self._reach = {a: reach[a] for a in self._names if a in reach and reach[a].possible}

    @cached_property
    def always(self) -> tuple[Pair, ...]:
        return self._pairs("always")

    @cached_property
    def sometimes(self) -> tuple[Pair, ...]:
        return self._pairs("sometimes")

    @property
    def size(self) -> int:
        """The number of pairs that hold always or sometimes."""
        return sum(found.possible.bit_count() for found in self._reach.values())

    def rows(self, verdict: Verdict, label: Callable[[str], str] = str) -> Iterator[tuple[str, list[str]]]:
        """Each variable that may be an ancestor, with those of which it is one always, or only sometimes."""
        labels = {v: label(v) for v in self._names}
        in_order = list(labels.values())
        for a, (always, possible) in self._reach.items():
            check_time()
            yield labels[a], _chosen(in_order, always if verdict == "always" else possible & ~always)

    def united(self, other: "Ancestry") -> "Ancestry":
        """For the union of two sets of graphs on the same variables."""
        return Ancestry(self._names, either(self._reach, other._reach))

    def _pairs(self, verdict: Verdict) -> tuple[Pair, ...]:
        return tuple(pair for a, below in self.rows(verdict) for pair in zip(repeat(a), below))

    def verdict(self, feature: Pair) -> Verdict:
        a, b = feature
        bit = bisect_left(self._names, b)
        if a not in self._reach or self._names[bit : bit + 1] != [b]:
            return "never"
        always, possible = self._reach[a]
        return "always" if always >> bit & 1 else "sometimes" if possible >> bit & 1 else "never"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Ancestry) and self._names == other._names:
            return self._reach == other._reach
        return isinstance(other, Tally) and (self.always, self.sometimes) == (other.always, other.sometimes)

    __hash__ = Tally.__hash__


def _chosen(labels: list[str], mask: int) -> list[str]:
    if mask.bit_count() * SPARSE < mask.bit_length():
        return [labels[i] for i in bits(mask)]
    return list(compress(labels, bin(mask)[:1:-1].encode().translate(_DIGITS)))
