"""Which format a text is in."""

import os
import re

from sepsolve.formats.catalogue import FORMATS

_HEAD = 20_000  # characters; headers stand near the top
_TOP = r"\A(?:\s|(?:#|//).*+|/\*(?s:.*?)\*/)*+"  # before the first word, comments apart
_BRACE = r'(?:\s++(?:[\w.]+|"[^"\n]*"))?\s*\{'
_CODE = r'(?m:^)[^#!"\n]*?'  # a line up to its first comment or quote
_STATEMENT = r'\([^()"\n#]+(?:⟂|_\|_)[^()"\n#]+\)'
DAGITTY_HEADER = rf"""(?im)(?:^|^[^#\n]*?(?:\(|<-|=)\s*['"])[ \t]*(dag|pdag|mag|pag|graph|digraph){_BRACE}"""

# The first sign that shows decides. These outrank the extension.
_HEADERS = {
    "tetrad": r"(?im)^[ \t]*Graph Nodes:",
    "tetrad-knowledge": r"(?im)^[ \t]*(?:/knowledge|addtemporal|(?:forbid|require)direct|(?:forbidden|required)group)[ \t]*$",
    "json": r"""\A\s*\{\s*["'}]""",
    "graphml": r"\A\s*<(?:\?xml|graphml|!--)",
}
_SIGNS = {
    "dot": rf"(?i){_TOP}(?:strict\s+(?:di)?graph|digraph|graph(?![^}}]*->)){_BRACE}(?![^}}]*(?:<-|@-|-@))",
    "dagitty": rf"{DAGITTY_HEADER}|\A\s*\S+ [EOAU1]+ @-?[\d.]+,",
    "bif": rf"(?i){_TOP}(?:network|variable){_BRACE}",
    "independences": rf"\A[\s\[]*(?:{_STATEMENT}[\s,\]]*+)++(?:\Z|(?=.{{0,2000}}\Z)\([^)]*\Z)",
    "bnlearn": r"""\A\s*(?:\[1\] )?["']?\[[^\[\]"]+\]|(?m:^\s*model:\s+\[)""",
    "lavaan": rf"{_CODE}~(?!>)",
    "edges": r"""(?im)^[^#\n]*\b(?:from\W+to|source\W+target)\b["\s]*$|(?:^[-\d. \t,;e+]+\n){2}""",
}
_BY_EXTENSION = {ext: name for name, entry in reversed(FORMATS.items()) for ext in entry.extensions}


def format_of(text: str, source: str | None = None) -> str:
    """The format, by header or extension. Every table counts as "edges": a matrix's coding is never guessed."""
    head = text[:_HEAD].replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    extension = os.path.splitext(source or "")[1].lower()
    by_extension = None if extension == ".txt" else _BY_EXTENSION.get(extension)
    if extension == ".sep":
        return "text"
    return _shown(_HEADERS, head) or by_extension or _shown(_SIGNS, head) or "text"


def _shown(signs: dict[str, str], head: str) -> str | None:
    return next((name for name, sign in signs.items() if re.search(sign, head)), None)
