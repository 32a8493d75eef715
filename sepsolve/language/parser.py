"""Tokens to formulas and declarations."""

from collections.abc import Iterator
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import lark

from sepsolve.errors import InputError
from sepsolve.graphs.edges import ARROW, Edge, checked_edge, spell_edge
from sepsolve.language.lexer import Token
from sepsolve.logic import atoms, regression
from sepsolve.logic.adjustment import adjusts
from sepsolve.logic.formulas import And, Formula, Not, Or


class Declaration(NamedTuple):
    keyword: str
    names: tuple[str, ...]


class Assertion(NamedTuple):
    formula: Formula
    weight: float | None


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Any]):
    def declaration(self, keyword: str, some: str | tuple[str, ...] = ()) -> Declaration:
        return Declaration(keyword.lower(), (str(some),) if isinstance(some, str) else some)

    def hard(self, formula: Formula) -> Assertion:
        return Assertion(formula, None)

    def soft(self, formula: Formula, text: str) -> Assertion:
        return Assertion(formula, weight(text))

    def formula(self, *parts: Formula) -> Formula:
        return Or(parts)

    def conjunction(self, *parts: Formula) -> Formula:
        return And(parts)

    def negation(self, part: Formula) -> Formula:
        return Not(part)

    def independence(self, xs: tuple[str, ...], ys: tuple[str, ...], given: tuple[str, ...]) -> Formula:
        return atoms.independent(xs, ys, given)

    def edges(self, *chain: str) -> Formula:
        links = [atoms.has_edge(*map(str, chain[i : i + 3])) for i in range(0, len(chain) - 1, 2)]
        return links[0] if len(links) == 1 else And(tuple(links))

    def relation(self, a: str, sign: lark.Token, b: str) -> Formula:
        if sign.type == "ANCESTOR":
            return atoms.ancestor(a, b)
        return atoms.adjacent(a, b) if sign.type == "ADJACENT" else atoms.inseparable(a, b)

    def tiers(self, *tiers: tuple[str, ...]) -> Formula:
        return atoms.tiers(*tiers)

    def limit(self, what: lark.Token, number: str) -> Formula:
        if not number.isdecimal() or len(number) > 18:
            raise InputError(f"a limit is a whole number from 0 up, not {str(number)!r}")
        return atoms.max_parents(int(number)) if what.type == "PARENTS" else atoms.max_edges(int(number))

    def adjustment(self, x: str, _: str, y: str, given: tuple[str, ...]) -> Formula:
        return adjusts(x, y, given)

    def regression(self, arrow: tuple[str, str], on: tuple[str, ...] | None) -> Formula:
        return regression.consistent(*arrow, on)

    def zero(self, arrow: tuple[str, str], on: tuple[str, ...] | None) -> Formula:
        return regression.zero_coefficient(*arrow, on or ())

    def instrument(
        self, arrow: tuple[str, str], by: str | None = None, given: tuple[str, ...] = ()
    ) -> Formula:
        return regression.instrumented(*arrow, by, given)

    def arrow(self, a: str, step: str, b: str) -> tuple[str, str]:
        return ends_of_arrow(checked_edge(a, step, b))

    def given(self, some: tuple[str, ...] = ()) -> tuple[str, ...]:
        return some

    def names(self, *some: str) -> tuple[str, ...]:
        return tuple(map(str, some))


def ends_of_arrow(edge: Edge) -> tuple[str, str]:
    if edge[1] != ARROW:
        raise InputError(f"a path coefficient belongs to an arrow, not to {spell_edge(edge)}")
    return edge[0], edge[2]


def weight(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < inf:
            return number
    except ValueError:
        pass
    raise InputError(f"a weight is a number from 0 up, not {str(text)!r}")


class _Tokens(lark.lexer.Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(*token) for token in tokens)


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return lark.Lark(grammar, parser="lalr", lexer=_Tokens, transformer=_Builder())


_EXPECTED = {
    "NAME": "a name",
    "EDGE": "an edge",
    "_INDEPENDENT": "_||_",
    "ANCESTOR": "~>",
    "_BEFORE": "<",
    "_ON": "on",
    "_BY": "by",
    "_CLOSE": ")",
    "$END": "the end of the line",
}


def parse(tokens: list[Token]) -> Declaration | Assertion:
    try:
        return _parser().parse(tokens)  # type: ignore[return-value]
    except lark.UnexpectedToken as error:
        met = "end of line" if error.token.type == "$END" else repr(str(error.token))
        wanted = " or ".join(word for kind, word in _EXPECTED.items() if kind in error.expected)
        shown = " ".join(token.text for token in tokens[:20]) + " ..." * (len(tokens) > 20)
        hint = f"expected {wanted or 'nothing more'}"
        if "ANCESTOR" in error.expected and "EDGE" not in error.expected:
            hint = "a total effect is written with ~>, as in: adjust X ~> Y | Z"
        elif error.token.type == "EDGE":
            hint = "an edge has one name on each side, and a name with a space goes in double quotes"
        raise InputError(f"unexpected {met} in '{shown}'; {hint}") from None
