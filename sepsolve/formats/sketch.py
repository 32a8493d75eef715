"""What a reader finds in a file, and the graph or pattern that it comes to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError, note
from sepsolve.graphs.edges import ARC, ARROW, BACK, LINE, checked_edge, spell
from sepsolve.graphs.graph import Graph, check_names
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL, Link, Pattern, sign, spell_link, upright

Model = Graph | Pattern
LINE_READINGS = UNKNOWN, UNDIRECTED = "unknown", "undirected"
_INVISIBLE = re.compile("[\t\x1b\xad\u200b\u2060\ufeff]")  # pasted along, these make a second variable


@dataclass
class Sketch:
    kind: str | None = None  # "graph", "pdag" or "pag", if the file says
    two_way_lines: bool = False  # whether the format's users may write a line as two opposite arrows
    variables: dict[str, None] = field(default_factory=dict)
    links: dict[Link, int | None] = field(default_factory=dict)  # each with the number of its line
    latent: list[str] = field(default_factory=list)
    selected: list[str] = field(default_factory=list)
    attributes: dict[str, dict[str, str]] = field(default_factory=dict)
    ambiguous: list[tuple[str, str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, *variables: str) -> None:
        check_time()
        for v in variables:
            self.variables[v] = None
        limits.check_variables(self.variables)

    def join(self, a: str, marks: tuple[str, str], b: str, line: int | None = None) -> None:
        if a == b:
            raise InputError(f"{spell(a)} has an edge to itself; graphs have no self-loops", line=line)
        self.add(a, b)
        self.links.setdefault(upright(a, *marks, b), line)

    def arrow(self, a: str, b: str, line: int | None = None) -> None:
        self.join(a, (TAIL, HEAD), b, line)

    def leave_open(self, triple: list[str], line: int | None = None) -> None:
        """The middle variable may or may not be a collider."""
        if len(triple) != 3 or not self.variables.keys() >= set(triple):
            raise InputError("an ambiguous triple is three of the graph's variables", line=line)
        self.ambiguous.append((triple[0], triple[1], triple[2]))

    def describe(self, v: str, key: str, value: str = "true") -> None:
        """Give v a role or an attribute."""
        self.add(v)
        if key == "latent":
            self.latent.append(v)
        elif key == "selected":
            self.selected.append(v)
        else:
            self.attributes.setdefault(v, {})[key] = value

    def model(self, lines: str | None = None, source: str | None = None) -> Model:
        """`lines` says what a line means where the file does not: "unknown" (direction) or "undirected"."""
        if lines not in (None, *LINE_READINGS):
            raise InputError(f"lines are 'unknown' or 'undirected', not {lines!r}")
        if not self.variables:
            raise InputError("there is no variable in it")
        if self.two_way_lines:
            self._pair_arrows(lines)
        kind = self._kind(lines)
        model = self._graph() if kind == "graph" else self._pattern(kind, source)
        if hidden := next((v for v in self.variables if _INVISIBLE.search(v)), None):
            note(f"the name {hidden!r} holds a character that cannot be seen", source)
        for remark in self.notes:
            note(remark, source)
        return model

    def _pair_arrows(self, lines: str | None) -> None:
        pairs = [
            (a, b) for a, *marks, b in self.links if marks == [TAIL, HEAD] and (b, *marks, a) in self.links
        ]
        if lines:
            for a, b in pairs:
                self.join(a, (TAIL, TAIL), b, self.links.pop((a, TAIL, HEAD, b)))
        elif pairs:
            a, b = map(spell, pairs[0])
            self.notes.append(
                f"{a} -> {b} with {b} -> {a} is read as feedback; "
                "if such a pair stands for a line, as in bnlearn, give --lines unknown|undirected"
            )

    def _kind(self, lines: str | None) -> str:
        if self.kind != "pdag" and any(CIRCLE in link[1:3] for link in self.links):
            return "pag"
        line = next((link for link in self.links if link[1:3] == (TAIL, TAIL)), None)
        if self.kind or not line or lines == UNDIRECTED:
            return self.kind or "graph"
        if lines == UNKNOWN or self.ambiguous or _readings_agree(self._graph()):
            return "pdag"
        raise InputError(
            f"the file does not say whether {spell_link(line)} has an unknown direction or is an undirected "
            "edge, and the two readings differ; give --lines unknown|undirected",
            line=self.links[line],
        )

    def _graph(self) -> Graph:
        edges = [checked_edge(a, sign(at_a, at_b), b) for a, at_a, at_b, b in self.links]
        return Graph(edges, self.variables, self.latent, self.selected, self.attributes)

    def _pattern(self, kind: str, source: str | None) -> Pattern:
        check_names(list(self.variables))
        if hidden := self.latent + self.selected:
            raise InputError(f"a {kind} has only observed variables, but {spell(hidden[0])} is not one")
        links: dict[frozenset[str], Link] = {}
        for link, line in self.links.items():
            a, at_a, at_b, b = link
            if kind == "pdag" and sign(at_a, at_b) not in (ARROW, BACK, LINE, "o-o"):
                hint = " (a search writes <-> where its orientations conflict)" * (sign(at_a, at_b) == ARC)
                raise InputError(f"a pattern of DAGs cannot hold {spell_link(link)}{hint}", line=line)
            if other := links.get(frozenset((a, b))):
                clash = f"{spell_link(other)} and {spell_link(link)}"
                raise InputError(f"a {kind} has one edge a pair, but here are {clash}", line=line)
            links[frozenset((a, b))] = (a, CIRCLE, CIRCLE, b) if kind == "pdag" and at_a == at_b else link
        variables, found = tuple(self.variables), tuple(links.values())
        return Pattern(
            "pdag" if kind == "pdag" else "pag",
            variables,
            found,
            self.attributes,
            source,
            tuple(self.ambiguous),
        )


def _readings_agree(graph: Graph) -> bool:
    from sepsolve.formats.lines import readings_agree

    return readings_agree(graph)


def listed(items: list[str], most: int = 12) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def flipped(position: Iterable[Any]) -> str | None:
    """The position as "x,y" with y the other way up, if it is one. Here, as in dagitty, y grows down."""
    try:
        x, y = map(float, position)
    except (TypeError, ValueError):
        return None
    return f"{x:g},{0 - y:g}"
