"""Graphs with unknown marks. Each stands for a set of graphs."""

from dataclasses import dataclass, field
from typing import Literal

from sepsolve.display import Displayed
from sepsolve.graphs.edges import Edge, spell
from sepsolve.graphs.graph import Attributes

TAIL, HEAD, CIRCLE = "-", ">", "o"
Link = tuple[str, str, str, str]  # a, the mark at a, the mark at b, b


@dataclass(frozen=True)
class Pattern(Displayed):
    """A partly directed graph ("pdag", a set of DAGs) or a partial ancestral graph ("pag", a set of MAGs).

    A circle is an unknown mark, so a line of unknown direction in a pdag has two circles.
    """

    kind: Literal["pdag", "pag"]
    variables: tuple[str, ...]
    links: tuple[Link, ...]
    attributes: Attributes = field(default_factory=dict, compare=False)
    source: str | None = field(default=None, compare=False)
    ambiguous: tuple[tuple[str, str, str], ...] = ()  # unshielded triples that may or may not be colliders

    @property
    def has_one_model(self) -> bool:
        """Whether its form alone makes all its members equivalent."""
        return self.kind == "pdag" and not self.ambiguous

    def __str__(self) -> str:
        return "; ".join(map(spell_link, self.links)) or "no edges"


def sign(at_a: str, at_b: str) -> str:
    """The two marks as one sign, such as `->`, `<->`, `--`, `o->` or `o-o`."""
    if {at_a, at_b} == {TAIL, HEAD}:
        return "->" if at_b == HEAD else "<-"
    return "--" if at_a == at_b == TAIL else f"{'<' if at_a == HEAD else at_a}-{at_b}"


MARKS = {sign(at_a, at_b): (at_a, at_b) for at_a in (TAIL, HEAD, CIRCLE) for at_b in (TAIL, HEAD, CIRCLE)}


def link_of(edge: Edge) -> Link:
    a, kind, b = edge
    return a, *MARKS[kind], b


def upright(a: str, at_a: str, at_b: str, b: str) -> Link:
    """The one spelling of a link: circle before tail before head, or else the lesser name first."""
    order = (CIRCLE, TAIL, HEAD).index
    return (a, at_a, at_b, b) if (order(at_a), a) < (order(at_b), b) else (b, at_b, at_a, a)


def spell_link(link: Link) -> str:
    a, at_a, at_b, b = link
    return f"{spell(a)} {sign(at_a, at_b)} {spell(b)}"
