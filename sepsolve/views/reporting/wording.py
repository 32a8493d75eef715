"""Sentences and small pieces that the parts of a page share."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePath
from xml.etree.ElementTree import Element

from sepsolve.logic.passage import Line
from sepsolve.models import Models
from sepsolve.views.markup import Content, tag
from sepsolve.views.reporting.survey import Findings

OPEN_LINES = 15  # a longer listing starts folded
MOST_LINES = 20_000
EXACT_BELOW = 10**15


def number(n: int) -> str:
    """In full if it is short. `Decimal` takes any length, which `str` does not."""
    if n < EXACT_BELOW:
        return f"{n:,}"
    digits = Decimal(n).as_tuple().digits
    power = str(len(digits) - 1).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits[0]}.{digits[1]}{digits[2]} × 10{power}"


def several(n: int, noun: str) -> str:
    return f"{'about ' * (n >= EXACT_BELOW)}{number(n)} {noun}{'s' * (n != 1)}"


def verdict(models: Models, found: Findings) -> str:
    """How many graphs there are, and with soft lines what they cost."""
    noun = "graph" if not models.problem.soft else "near-optimal graph" if models.slack else "optimal graph"
    cost = f"; the optimal cost is {found.best.cost:.10g}" if found.best else ""
    if found.count is None:
        return f"count unknown: at least {number(found.at_least)} {noun}{'s' * (found.at_least != 1)}{cost}"
    return several(found.count, noun) + cost


def file_name(source: str | None) -> str:
    """A report is passed on, so it names none of its author's folders."""
    return PurePath(source).name if source else ""


def placed(lines: Sequence[Line]) -> list[str]:
    places = (":".join(filter(None, (file_name(line.source), str(line.number or "")))) for line in lines)
    width = min(50, max((len(str(line)) for line in lines), default=0))
    return [
        f"{line!s:{width}}  # {place}" if line.source else str(line)
        for line, place in zip(lines, places, strict=True)
    ]


def listing(lines: Sequence[str]) -> Element:
    rest = [f"# and {len(lines) - MOST_LINES:,} more, which are left out"] * (len(lines) > MOST_LINES)
    text = tag("pre", "\n".join([*lines[:MOST_LINES], *rest]))
    return text if len(lines) <= OPEN_LINES else folded(f"Show the {len(lines):,} lines", text)


def folded(title: str, *contents: Content) -> Element:
    return tag("details", tag("summary", title), contents)


def caution(*contents: Content) -> Element:
    return tag("p", contents, class_="caution")
