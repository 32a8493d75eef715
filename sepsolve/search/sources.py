"""Marginal statements where there are no arcs: two variables are dependent just if they have a common source.

Any variable might be that source, so such a conflict names them all, and the solver is slow to shrink it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sepsolve.clock import check_time
from sepsolve.graphs.edges import ARC, ARROW
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.walks import bits
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import Not
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem

Pair = tuple[int, int]
LINES_PER_VARIABLE = 2


@dataclass(frozen=True)
class NoSource:
    """A dependence, and for each variable the lines by which it is not anterior to one of the two sides."""

    dependence: Line
    dismissals: list[tuple[str, str, tuple[Line, ...]]]


class Marginals:
    """The lines that separate or connect two variables given nothing. Variables are numbers here."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.variables = problem, problem.frame.variables
        self.pair: dict[Line, Pair] = {}
        self.apart: list[dict[int, Line]] = [{} for _ in self.variables]
        self.joined: list[dict[int, Line]] = [{} for _ in self.variables]
        number, kinds = {v: i for i, v in enumerate(self.variables)}, problem.graph_class.kinds
        for line in problem.lines if ARROW in kinds and ARC not in kinds else ():
            formula = line.formula
            atom, table = (formula.part, self.joined) if type(formula) is Not else (formula, self.apart)
            if type(atom) is Independent and not atom.given and len(atom.xs) == 1 == len(atom.ys):
                self.pair[line] = a, b = number[atom.xs[0]], number[atom.ys[0]]
                table[a][b] = table[b][a] = line

    def without_source(self) -> NoSource | None:
        """A dependence where each variable is independent of a side, or depends on something that is."""
        apart, joined = ([sum(1 << v for v in row) for row in table] for table in (self.apart, self.joined))
        barred = list(apart)
        for x, row in enumerate(self.apart):
            for p in row:
                barred[x] |= joined[p]
        everything = (1 << len(self.variables)) - 1
        pairs = [
            (x, y) for x, row in enumerate(self.joined) for y in row if barred[x] | barred[y] == everything
        ]
        if not pairs:
            return None
        x, y = max(pairs, key=lambda pair: (apart[pair[0]] | apart[pair[1]]).bit_count())
        found = NoSource(self.joined[x][y], [])
        sides = [(side, p) for side in (x, y) for p in self.apart[side]]
        left = everything
        for side, u in sides:
            if left >> u & 1:
                left ^= 1 << u
                found.dismissals.append((self.variables[u], self.variables[side], (self.apart[side][u],)))
        while left:
            side, p = max(sides, key=lambda option: (joined[option[1]] & left).bit_count())
            for u in bits(joined[p] & left):
                lines = self.joined[p][u], self.apart[side][p]
                found.dismissals.append((self.variables[u], self.variables[side], lines))
            left &= ~joined[p]
        return found

    def settles(self) -> bool:
        """Whether the problem says nothing else, and little enough for a search over sources."""
        problem = self.problem
        few = 0 < len(problem.lines) <= LINES_PER_VARIABLE * len(self.variables)
        return (
            few and not problem.like and not problem.only and all(line in self.pair for line in problem.lines)
        )

    def graph(self, lines: Iterable[Line]) -> Graph | None:
        """A graph that satisfies these of the lines."""
        if (families := self._families(lines)) is None:
            return None
        name = self.variables
        arrows = ((name[s], ARROW, name[v]) for s, family in families.items() for v in bits(family) if v != s)
        return self.problem.frame.variant(arrows)

    def conflict(self) -> list[Line]:
        """Some of the lines that clash, none of which can be dropped. Empty if no such clash is in sight."""
        if found := self.without_source():
            lines = [found.dependence, *(line for *_, some in found.dismissals for line in some)]
            x, y = self.pair[found.dependence]
            if y in self.apart[x]:
                return [found.dependence, self.apart[x][y]]
        elif self.settles() and self._families(self.pair) is None:
            lines = list(self.pair)
        else:
            return []
        lines = list(dict.fromkeys(lines))
        for dropped in lines[::-1]:
            if self._families(fewer := [line for line in lines if line is not dropped]) is None:
                lines = fewer
        return lines

    def _families(self, lines: Iterable[Line]) -> dict[int, int] | None:
        apart, dependences = [0] * len(self.variables), []
        for line in lines:
            a, b = self.pair[line]
            if type(line.formula) is Not:
                dependences.append((a, b))
            else:
                apart[a] |= 1 << b
                apart[b] |= 1 << a
        # The pairs with the fewest possible sources are the first to be given one.
        dependences.sort(key=lambda pair: -(apart[pair[0]] | apart[pair[1]]).bit_count())
        return _sources(dependences, apart)


def _sources(dependences: list[Pair], apart: list[int]) -> dict[int, int] | None:
    """Sources that join these pairs and none that are apart, each with a mask of itself and its children."""
    tries: list[Iterator[dict[int, int]]] = [iter([{}])]
    while tries:
        check_time()
        if (families := next(tries[-1], None)) is None:
            tries.pop()
            continue
        wanted = (1 << a | 1 << b for a, b in dependences)
        unmet = [pair for pair in wanted if all(pair & ~family for family in families.values())]
        if not unmet:
            return families
        # A source has no source but itself, so its dependences leave no choice.
        forced = next(((pair, [s]) for pair in unmet for s in families if pair >> s & 1), None)
        pair, sources = forced or (unmet[0], [*bits(unmet[0]), *range(len(apart))])
        tries.append(_served(families, pair, dict.fromkeys(sources), apart))
    return None


def _served(
    families: dict[int, int], pair: int, sources: Iterable[int], apart: list[int]
) -> Iterator[dict[int, int]]:
    heads = sum(1 << s for s in families)
    children = 0
    for s, family in families.items():
        children |= family ^ 1 << s
    a, b = bits(pair)
    barred = apart[a] | apart[b]
    for s in sources:
        family = families.get(s, 1 << s) | pair
        if not family & barred and not children >> s & 1 and not pair & heads & ~(1 << s):
            yield families | {s: family}
