"""What `only` rules out, without listing it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from sepsolve.clock import check_time
from sepsolve.graphs.blankets import Range
from sepsolve.logic.atoms import Independent

Interval = tuple[frozenset[str], frozenset[str]]  # the least and the greatest given set


@dataclass(frozen=True)
class Only:
    """No separation holds but those that follow from one of `stated` by decomposition and weak union."""

    stated: tuple[Independent, ...]
    source: str | None
    number: int

    def dependences(self, observed: Sequence[str]) -> Iterator[Range]:
        """Disjoint ranges that hold every other statement."""
        allowed: dict[frozenset[str], list[Interval]] = {}
        for statement in self.stated:
            interval = frozenset(statement.given), frozenset(statement.names())
            for pair in product(statement.xs, statement.ys):
                allowed.setdefault(frozenset(pair), []).append(interval)
        for x, y in combinations(observed, 2):
            intervals = allowed.get(frozenset((x, y)))
            if intervals:
                yield from _outside(Range(x, y), intervals, [v for v in observed if v not in (x, y)])
            else:
                yield Range(x, y)


def _outside(whole: Range, intervals: list[Interval], rest: Iterable[str]) -> Iterator[Range]:
    """Splits on a variable that the first interval fixes, until each part is covered or meets no interval."""
    todo = [(whole, intervals, list(rest))]
    while todo:
        check_time()
        part, meeting, free = todo.pop()
        if not meeting:
            yield part
            continue
        least, greatest = meeting[0]
        v = next((v for v in free if v in least or v not in greatest), None)
        if v is not None:
            free = [w for w in free if w != v]
            todo.append((part._replace(given=(*part.given, v)), [i for i in meeting if v in i[1]], free))
            todo.append((part._replace(never=(*part.never, v)), [i for i in meeting if v not in i[0]], free))
