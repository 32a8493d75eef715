"""Quoted names as DOT and dagitty have them: only a quote and a line end can be escaped."""

import html
import re

RULE = "have no backslash at the end or before a quote"


def quotable(name: str) -> bool:
    return not re.search(r'\\(?:"|$)|\n', name)


def quote(name: str) -> str:
    return '"' + name.replace('"', '\\"') + '"'


def unquote(parts: list[str]) -> str:
    """The name that one bare word, or quoted strings joined by +, spell."""
    if parts[0][0] not in '"“':
        return str(parts[0])
    return "".join(part[1:-1] for part in parts).replace("\\\n", "").replace('\\"', '"')


def as_label(text: str) -> str:
    """Graphviz reads backslashes and entities in a label, and `<...>` as HTML."""
    return html.escape(text.replace("\\", "\\\\"), quote=False)


def label_text(label: str) -> str:
    """The text that `as_label` was given."""
    return re.sub(r"\\(\\)|&#?\w{1,32};", lambda escape: escape[1] or html.unescape(escape[0]), label)
