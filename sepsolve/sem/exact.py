"""Rational numbers and matrices. Inside they are FLINT's; users get `Fraction`s."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from numbers import Rational
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat

from sepsolve.clock import check_time
from sepsolve.errors import InputError

Symmetric = Mapping[str, Mapping[str, fmpq]]  # a sparse matrix, with its whole diagonal
SMALL, COLUMNS_AT_ONCE = 40, 8
_huge_exponent = re.compile(r"[eE][-+]?[\d_]{4}").search


def rational(value: object) -> fmpq:
    """A number or its text. A float counts as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(value, fmpq):
        return value
    if isinstance(value, Rational):
        return fmpq(int(value.numerator), int(value.denominator))
    text = str(value).strip().replace("−", "-")
    if _huge_exponent(text):
        raise InputError(f"the exponent of {text} has more than three digits")
    try:
        return rational(Fraction(text))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{text!r} is no number; write one such as -0.25 or 1/3") from None


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def matrix(rows: Iterable[Iterable[Any]], width: int) -> fmpq_mat:
    """The width is given, as there may be no rows."""
    listed = [list(row) for row in rows]
    return fmpq_mat(len(listed), width, [entry for row in listed for entry in row])


def solved(square: fmpq_mat, sides: fmpq_mat | None = None) -> fmpq_mat:
    """X such that `square * X == sides`, by default the inverse. Raises `ZeroDivisionError`.

    Nothing can interrupt FLINT, so it gets a few columns at a time.
    """
    size = square.nrows()
    if size <= SMALL:
        return square.inv() if sides is None else square.solve(sides)
    units = ([int(i == j) for i in range(size)] for j in range(size))
    columns: Iterator[Any] = units if sides is None else iter(sides.transpose().tolist())
    rows: list[list[fmpq]] = [[] for _ in range(size)]
    while some := list(islice(columns, COLUMNS_AT_ONCE)):
        check_time()
        for row, more in zip(rows, square.solve(matrix(some, size).transpose()).tolist(), strict=True):
            row += more
    return matrix(rows, len(rows[0]))


class Factor(NamedTuple):
    """A column of L, without its leading 1, and the entry of D, in L D L'."""

    variable: str
    pivot: fmpq
    below: dict[str, fmpq]


def factors(entries: Symmetric, order: Sequence[str]) -> list[Factor]:
    """L D L', as far as the pivots are positive: in full just if the matrix is positive definite.

    An entry that is filled in stays, even where it cancels to zero.
    """
    place = {v: i for i, v in enumerate(order)}
    rest = {v: {w: entry for w, entry in entries[v].items() if place[w] >= place[v]} for v in order}
    found = []
    for v in order:
        column = rest.pop(v)
        if (pivot := column.pop(v)) <= 0:
            break
        later = sorted(column, key=place.__getitem__)
        found.append(Factor(v, pivot, below := {w: column[w] / pivot for w in later}))
        for i, w in enumerate(later):
            check_time()
            row, weight = rest[w], below[w]
            for u in later[i:]:
                row[u] = row.get(u, 0) - weight * column[u]
    return found


def indefinite_at(entries: Symmetric) -> str | None:
    """None if the matrix is positive definite, and else a variable that is left with no variance."""
    if all(2 * row[v] > sum(map(abs, row.values())) for v, row in entries.items()):
        return None
    order = sorted(entries, key=lambda v: len(entries[v]))  # sparse rows first, to fill in less
    done = len(factors(entries, order))
    return order[done] if done < len(order) else None
