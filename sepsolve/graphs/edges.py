"""Edges, and how names are spelled."""

import re
from collections.abc import Container, Iterable

from sepsolve.clock import check_time
from sepsolve.errors import InputError

ARROW, ARC, LINE = "->", "<->", "--"
BACK = "<-"  # an arrow, walked against its direction
REVERSED = {ARROW: BACK, BACK: ARROW, ARC: ARC, LINE: LINE}

Edge = tuple[str, str, str]
Names = str | int | Iterable[str | int]

KEYWORDS = frozenset(
    {"class", "separation", "variables", "latent", "selected", "only"}
    | {"not", "and", "or", "adjacent", "inseparable", "tiers", "max", "adjust"}
)
# Letters of every script with their accents, but no signs: U+2000 to U+2BFF holds arrows, dashes and quotes.
BARE_NAME = r"(?:(?!_\|\|_)[\w.]|[^\s\x00-\xbf\u2000-\u2bff\u3001\ufeff\uff0c\uff1b])+"
_is_bare = re.compile(BARE_NAME).fullmatch


def edge(a: str, step: str, b: str) -> Edge:
    """The one spelling of an edge: arrows point right, and other edges start at the lesser name."""
    if step == ARROW or (step != BACK and a < b):
        return a, step, b
    return b, REVERSED[step], a


def checked_edge(a: object, step: str, b: object) -> Edge:
    check_time()
    if step not in REVERSED:
        raise InputError(f"{step!r} is no edge; use ->, <-, <-> or --")
    if str(a) == str(b):
        raise InputError(f"{spell(str(a))} has an edge to itself; graphs have no self-loops")
    return edge(str(a), step, str(b))


def names(some: Names) -> tuple[str, ...]:
    """One name or several, without repeats."""
    return (str(some),) if isinstance(some, str | int) else tuple(dict.fromkeys(map(str, some)))


def new_names(some: Names, known: Container[str] = ()) -> tuple[str, ...]:
    """For names that add variables: a list typed as one string would silently become one variable."""
    if isinstance(some, str) and "," in some and some not in known:
        several = [v.strip() for v in some.split(",")]
        raise InputError(f"{some!r} could be one name or several; write {several} or {[some]}")
    return names(some)


def spell(name: str) -> str:
    """A name as the text language writes it."""
    if _is_bare(name) and name.lower() not in KEYWORDS:
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def spell_all(some: Iterable[str]) -> str:
    return ", ".join(map(spell, some))


def spell_edge(shown: Edge) -> str:
    a, step, b = shown
    return f"{spell(a)} {step} {spell(b)}"
