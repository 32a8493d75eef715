"""Plain statements by the thousand, all tested in one sweep."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product

from sepsolve.clock import check_time
from sepsolve.graphs.graph import Graph
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.walks import bits, spread
from sepsolve.logic.atoms import Independent
from sepsolve.logic.formulas import And, Formula, Not
from sepsolve.logic.passage import Line

Fact = tuple[Formula, Line]  # something that must hold, and the line that says so


class Statements:
    """Statements about single variables, in cases: one bit for each source and given set.

    `apart[y][case]` is the line that separates y from the source of the case, and `joined[y][case]` one that
    connects them. Each statement is filed under both of its variables. Other formulas are kept in `rest`.
    """

    def __init__(self, variables: Iterable[str], lines: Iterable[Line]) -> None:
        self.rest: list[Fact] = []
        self.cases: list[tuple[str, tuple[str, ...]]] = []
        self.apart: dict[str, dict[int, Line]] = {v: {} for v in variables}
        self.joined: dict[str, dict[int, Line]] = {v: {} for v in self.apart}
        self.case_of: dict[frozenset[str], dict[str, int]] = {}
        rows: dict[tuple[str, ...], list[tuple[str, str, dict[str, dict[int, Line]], Line]]] = {}
        for line in lines:
            for formula in line.formula.conjuncts() if type(line.formula) is And else (line.formula,):
                atom, table = (formula.part, self.joined) if type(formula) is Not else (formula, self.apart)
                if type(atom) is not Independent:
                    self.rest.append((formula, line))
                elif len(atom.xs) == 1 == len(atom.ys):
                    rows.setdefault(atom.given, []).append((atom.xs[0], atom.ys[0], table, line))
                elif atom is formula:
                    rows.setdefault(atom.given, []).extend(
                        (*pair, table, line) for pair in product(atom.xs, atom.ys)
                    )
                else:
                    self.rest.append((formula, line))
        for given in sorted(rows, key=len):
            check_time()
            case_of = self.case_of.setdefault(frozenset(given), {})
            for x, y, table, line in rows[given]:
                if x not in case_of:
                    case_of[x] = len(self.cases)
                    self.cases.append((x, given))
                if y not in case_of:
                    case_of[y] = len(self.cases)
                    self.cases.append((y, given))
                table[y][case_of[x]] = table[x][case_of[y]] = line
        sources: dict[str, list[int]] = {v: [] for v in self.apart}
        givens: dict[str, list[int]] = {v: [] for v in self.apart}
        for members, case_of in self.case_of.items():
            for x, case in case_of.items():
                sources[x].append(case)
            for v in members:
                givens[v] += case_of.values()
        self.sources, self.given = self._masks(sources), self._masks(givens)
        self.apart_mask, self.joined_mask = self._masks(self.apart), self._masks(self.joined)
        self._with_given: dict[tuple[str, ...], int] = {}
        self._by_likeness: dict[str, list[str]] = {}

    def _masks(self, cases: Mapping[str, Iterable[int]]) -> dict[str, int]:
        masks = {}
        for v, some in cases.items():
            digits = bytearray(b"0" * (len(self.cases) + 1))
            for case in some:
                digits[case] = 49  # the digit 1
            masks[v] = int(digits[::-1], 2)
        return masks

    @property
    def size(self) -> int:
        return sum((self.apart_mask[v] | self.joined_mask[v]).bit_count() for v in self.apart) // 2

    def with_given(self, given: tuple[str, ...]) -> int:
        """The cases that have exactly this given set."""
        if given not in self._with_given:
            self._with_given[given] = sum(1 << case for case in self.case_of[frozenset(given)].values())
        return self._with_given[given]

    def is_complete(self, observed: int) -> bool:
        """Whether every statement about this many variables is decided."""
        return observed > 1 and 2 * self.size == observed * (observed - 1) << (observed - 2)

    def fact(self, case: int, y: str, holds: bool) -> Fact:
        x, given = self.cases[case]
        statement = Independent((x,), (y,), given)
        return (statement, self.apart[y][case]) if holds else (Not(statement), self.joined[y][case])

    def broken(self, most: Graph, least: Graph, each: int | None = None) -> Iterator[Fact]:
        """The independences that fail in `most` and the dependences that fail in `least`.

        At most `each` of either kind for one variable.
        """
        if not self.cases:
            return
        in_most = self._arrived(most)
        in_least = in_most if least is most else self._arrived(least)
        done = 0  # cases whose source has had its turn would repeat a statement in reverse
        for y, own in self.sources.items():
            done |= own
            opened = self.apart_mask[y] & in_most.get(y, 0)
            blocked = self.joined_mask[y] & ~in_least.get(y, 0)
            if cases := opened & ~done:
                yield from (self.fact(case, y, True) for case in islice(bits(cases), each))
            if cases := blocked & ~done:
                yield from (self.fact(case, y, False) for case in self.nearest(cases, y, each))

    def nearest(self, cases: int, y: str, each: int | None) -> Iterator[int]:
        """Cases from the sources that are most like y: their walks are short, and so are their cuts."""
        if each is None or cases.bit_count() <= each:
            return bits(cases)
        if y not in self._by_likeness:
            apart = self.apart_mask
            self._by_likeness[y] = sorted(
                apart, key=lambda x: (bool(self.sources[x] & apart[y]), (apart[x] ^ apart[y]).bit_count())
            )
        own = (cases & self.sources[x] for x in self._by_likeness[y])
        return islice((next(bits(some)) for some in own if some), each)

    def _arrived(self, graph: Graph) -> dict[str, int]:
        return spread(CONNECTING, graph.steps, self.sources, self.given, rank=graph.rank)
