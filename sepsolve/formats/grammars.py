"""Parsing by the grammars that lie beside the readers."""

import re
from functools import cache
from pathlib import Path

import lark

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError

Tree = lark.Tree[lark.Token]
_QUOTED = r'"(?:[^"\\]|\\[\s\S])*+"?'
_NAME = rf"(?:[\w.]++|{_QUOTED})"
# The outline of DOT and of dagitty's code. Comments, attributes, ports and settings hold no variable.
BRACED = rf"""(?x) (?:\#|//).* | /\*(?s:.*?)(?:\*/|\Z) | \[(?:[^\]"]++|{_QUOTED})*+\]? | <[^<>@-]*+>
    | (?:[=:]|(?i:subgraph|digraph|graph)\b)\s*+-?{_NAME}? | (?i:strict|node|edge)\b
    | (?P<name>{_NAME})(?!\s*+=) | {_NAME} | (?P<open>\{{) | (?P<close>\}})"""


@cache
def _parser(grammar: str) -> lark.Lark:
    return lark.Lark((Path(__file__).parent / f"{grammar}.lark").read_text("utf-8"), parser="lalr")


def check_size(outline: str, text: str) -> None:
    """Refuses a text that is past the limits, before the far slower parser sees it.

    The pattern `outline` finds a variable as its group `name`, and brackets as `open` and `close`.
    """
    depth, variables = 0, set[str]()
    for part in re.finditer(outline, text):
        check_time()
        if part.lastgroup == "name":
            variables.add(part[0].strip('"'))
            limits.check_variables(variables)
        elif (depth := depth + (part.lastgroup == "open") - (part.lastgroup == "close")) > limits.NESTING:
            cause = f"brackets are nested deeper than the limit of {limits.NESTING}"
            raise InputError(cause, line=line_at(text, part.start()))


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
