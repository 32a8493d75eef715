"""Text to tokens. A word is a keyword only where a name could not stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.graphs.edges import BARE_NAME


class Token(NamedTuple):
    kind: str
    text: str


_PATTERNS = {
    "SKIP": r"[\s\ufeff]+|#.*",
    "END": ";",
    "_INDEPENDENT": r"_\|\|_|[⊥⟂⫫]{1,2}",
    "FOREIGN": "<-->|-->|<--|---",
    "EDGE": "<->|<-|->|--|[→←↔]",
    "ANCESTOR": "~>",
    "_BEFORE": "<",
    "_GIVEN": r"[|∣]",
    "_COMMA": ",",
    "_OPEN": r"\(",
    "_CLOSE": r"\)",
    "_AT": "@",
    "VALUE": "=[^;#]*",
    "QUOTED": r'"(?:[^"\\]|\\.)*"|“[^“”]*”',
    "WORD": rf"(?>{BARE_NAME})(?:[-+](?>{BARE_NAME}))*",
    "STRAY": ".",
}
_tokens = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())).finditer
_SIGNS = {"→": "->", "←": "<-", "↔": "<->"}
_JOINING = {"EDGE", "ANCESTOR", "_INDEPENDENT", "_GIVEN", "_COMMA", "_BEFORE"}
_DECLARATIONS = {"class", "separation", "variables", "latent", "selected", "only"}
_OPENERS = {"", "_NOT", "_AND", "_OR", "_OPEN"}  # what may stand before a formula
# These open a claim only before a name and an edge, where no name can stand, so they need not be reserved.
_ESTIMATES = {"_REGRESS": "on", "_ZERO": "on", "_INSTRUMENT": "by"}  # each with the word after its arrow
_HINTS = {'"': "a quote is not closed", "-": "edges are ->, <-, <-> and --, and weights are positive"}


def tokenise(text: str, values: bool = False) -> Iterator[list[Token]]:
    """The tokens of each part of one line of text, as semicolons divide it. `values` allows `= 1/2`."""
    limits.check_line(text)
    part: list[Token] = []
    for match in _tokens(text):
        kind, found = str(match.lastgroup), match.group()
        if kind == "END":
            yield _classify(part)
            part = []
        elif kind == "FOREIGN":
            raise InputError(f"{found!r} is no edge; use ->, <-, <-> or --")
        elif kind == "STRAY" or (kind == "VALUE" and not values):
            found = found[0]
            hint = _HINTS.get(found, "a name with such a sign goes in double quotes")
            raise InputError(f"unexpected {found!r} in column {match.start() + 1}; {hint}")
        elif kind == "QUOTED":
            part.append(Token("NAME", re.sub(r'\\(["\\])', r"\1", found[1:-1])))
        elif kind != "SKIP":
            part.append(Token(kind, _SIGNS.get(found, found)))
    yield _classify(part)


def _classify(raw: list[Token]) -> list[Token]:
    check_time()
    tokens: list[Token] = []
    depth = negations = 0
    for position, (kind, text) in enumerate(raw):
        before = tokens[-1].kind if tokens else ""
        if kind == "WORD" and len(tokens) > 3 and _ESTIMATES.get(tokens[-4].kind) == text.lower():
            kind = "_" + text.upper()
        elif kind == "WORD":
            declaring = bool(tokens) and tokens[0].kind.lower() in _DECLARATIONS
            kind = "NAME" if declaring else _word_kind(text.lower(), before, raw[position + 1 : position + 4])
            if ("-" in text or "+" in text) and before not in ("CLASS", "_AT"):
                raise InputError(
                    f'put the name {text} in double quotes, as "{text}", or write an edge as -> or --'
                )
        depth += (kind == "_OPEN") - (kind == "_CLOSE")
        negations = negations + 1 if kind == "_NOT" else negations if kind == "_OPEN" else 0
        if depth + negations > limits.NESTING:
            raise InputError(f"the formula is nested deeper than the limit of {limits.NESTING}")
        tokens.append(Token(kind, text))
    return tokens


def _word_kind(word: str, before: str, ahead: list[Token]) -> str:
    after = ahead[0] if ahead else Token("", "")
    if before in _JOINING or after.kind in _JOINING:
        return "NAME"
    if before == "_MAX":
        return word.upper()
    if before not in _OPENERS:
        if before in ("NAME", "_CLOSE") and word in ("and", "or"):
            return "_" + word.upper()
        return word.upper() if before == "NAME" and word in ("adjacent", "inseparable") else "NAME"
    if "_" + word.upper() in _ESTIMATES and [token.kind for token in ahead[1:2]] == ["EDGE"]:
        return "_" + word.upper()
    following = after.text.lower() if after.kind == "WORD" else ""
    if (
        following in ("adjacent", "inseparable")
        and word != "not"
        and len(ahead) > 1
        and ahead[1].kind != "_COMMA"
    ):
        return "NAME"
    if word in ("not", "tiers", "adjust") or (word == "max" and following in ("parents", "edges")):
        return "_" + word.upper()
    return word.upper() if not before and word in _DECLARATIONS else "NAME"
