"""Parsing by the grammars that lie beside the readers."""

from functools import cache
from pathlib import Path

import lark

from sepsolve.errors import InputError

Tree = lark.Tree[lark.Token]


@cache
def _parser(grammar: str) -> lark.Lark:
    return lark.Lark((Path(__file__).parent / f"{grammar}.lark").read_text("utf-8"), parser="lalr")


def parse(grammar: str, text: str, hint: str) -> Tree:
    try:
        return _parser(grammar).parse(text)
    except lark.UnexpectedCharacters as error:
        raise InputError(f"unexpected {error.char!r}; {hint}", line=error.line) from None
    except lark.UnexpectedToken as error:
        met = repr(str(error.token)[:40]) if error.token.strip() else "end"
        raise InputError(f"unexpected {met}; {hint}", line=error.line) from None


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def only(text: str, start: int, end: int) -> str:
    """A stretch of the text, with its lines keeping their numbers."""
    return "\n" * text.count("\n", 0, start) + text[start:end]
