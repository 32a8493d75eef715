"""Which format a text is in."""

import os
import re

from sepsolve.formats.catalogue import FORMATS

_HEAD = 20_000  # characters; headers stand near the top
_TOP = r"\A(?:\s|(?:#|//).*+|/\*(?s:.*?)\*/)*+"  # before the first word, comments apart
_BRACE = r'(?:\s++(?:[\w.]+|"[^"\n]*"))?\s*+\{'
_AHEAD = r'(?:[^"]|"(?:[^"\\]|\\.)*+")*?'  # up to some place outside quotes
_DOT_WORDS = r"\b(?:(?:node|edge|graph)\s*\[|subgraph\b|dir\s*=|rankdir\b)"
_NUMBERS = r'(?!variables|latent|selected)(?:"[^"\n]*"|[^\s,;]*+)(?:[ \t,;]++-?[\d.][-+\d.e]*+){2,}+ *\n'
DAGITTY_HEADER = rf"""(?im)(?:^|^[^#\n]*?(?:\(|<-|=) *['"])[ \t]*+(dag|pdag|mag|pag|graph|digraph){_BRACE}"""

# The first sign that shows decides. Headers outrank the extension, which outranks the other signs.
_HEADERS = {
    "tetrad": r"(?im)^[ \t]*Graph Nodes:",
    "tetrad-knowledge": r"(?im)^[ \t]*(?:/knowledge|addtemporal|forbiddirect|requiredirect)[ \t]*$",
    "json": r"""\A\s*\{\s*(?:"[^"]*"|'[^']*')\s*:""",
    "graphml": r"\A\s*<(?:\?xml|graphml|!--)",
}
_SIGNS = {
    "dot": rf"(?i){_TOP}(?:strict\s+(?:di)?graph|digraph|graph(?=\s+[\w\"]|{_AHEAD}{_DOT_WORDS})){_BRACE}"
    rf"(?!{_AHEAD}(?:<-|@-|-@))",
    "dagitty": rf"{DAGITTY_HEADER}|\A\s*\S+ [EOAU1]+ @-?[\d.]+,",
    "bif": rf"(?i){_TOP}(?:network|variable)\s[^{{}}\n<>|;]*\{{",
    "independences": r'\A[\s\[]*+(?:\([^()"\n#⟂]+(?:⟂|_\|_)[^()"\n#]+\)[\s,\]]*+)++(?:\Z|\([^)]*\Z)',
    "bnlearn": r"""\A\s*(?:\[1\] )?["']?\[[^\[\]]+\]""",
    "edges": r'(?im)^[" \t,;]*+(?:from[" \t,;]+to|to[" \t,;]+from|source[" \t,;]+target)\b[\w" \t,;]*$'
    rf"|^(?:{_NUMBERS}){{2}}",
    "lavaan": r'(?m)^[^#!"“\n]*?~(?!>)',
}
_BY_EXTENSION = {ext: name for name, entry in reversed(FORMATS.items()) for ext in entry.extensions}


def format_of(text: str, source: str | None = None) -> str:
    """The format, by header or extension. Any table is "edges", for a matrix's coding is never guessed."""
    head = plain(text[:_HEAD]) + "\n"
    extension = os.path.splitext(source or "")[1].lower()
    by_extension = None if extension == ".txt" else _BY_EXTENSION.get(extension)
    if extension == ".sep":
        return "text"
    return _shown(_HEADERS, head) or by_extension or _shown(_SIGNS, head) or "text"


def plain(text: str) -> str:
    """The text with one kind of line end, and without the fence that a copy from Markdown brings."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"(?m)^```.*", "", text) if "```" in text else text


def _shown(signs: dict[str, str], head: str) -> str | None:
    return next((name for name, sign in signs.items() if re.search(sign, head)), None)
