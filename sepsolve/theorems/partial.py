"""Partly directed graphs, as the algorithms on DAGs work with them."""

from collections.abc import Iterable, Sequence

from sepsolve.clock import check_time

Pair = tuple[str, str]


class PartlyDirected:
    """Arrows, and lines of unknown direction. At most one edge joins a pair."""

    def __init__(self, variables: Iterable[str], arrows: Iterable[Pair], lines: Iterable[Pair]) -> None:
        check_time()
        self.lines: dict[str, set[str]] = {v: set() for v in variables}
        self.parents: dict[str, set[str]] = {v: set() for v in self.lines}
        self.children: dict[str, set[str]] = {v: set() for v in self.lines}
        check_time()
        for a, b in arrows:
            self.parents[b].add(a)
            self.children[a].add(b)
        for a, b in lines:
            self.lines[a].add(b)
            self.lines[b].add(a)
        check_time()
        self.near = {v: ends | self.parents[v] | self.children[v] for v, ends in self.lines.items()}

    def among(self, some: Sequence[str]) -> "PartlyDirected":
        """A copy, with only these variables."""
        inside, part = set(some), PartlyDirected((), (), ())

        def cut(ends: dict[str, set[str]]) -> dict[str, set[str]]:
            check_time()
            return {v: ends[v] & inside for v in some}

        part.lines, part.parents, part.children, part.near = map(
            cut, (self.lines, self.parents, self.children, self.near)
        )
        return part

    def direct(self, a: str, b: str) -> None:
        """Turns the line between a and b into `a -> b`."""
        self.lines[a].remove(b)
        self.lines[b].remove(a)
        self.parents[b].add(a)
        self.children[a].add(b)
