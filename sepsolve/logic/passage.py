"""What one file or string says."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sepsolve.errors import InputError
from sepsolve.logic.formulas import Formula


def place_of(source: str | None, number: int | None) -> str:
    return ":".join(str(part) for part in (source, number) if part)


@dataclass(slots=True, unsafe_hash=True)
class Line:
    """A formula and where it was written. A soft line may be broken, at the cost of its weight."""

    formula: Formula
    source: str | None = None
    number: int | None = None
    weight: float | None = None

    @property
    def place(self) -> str:
        return place_of(self.source, self.number)

    def __str__(self) -> str:
        return str(self.formula) if self.weight is None else f"{self.formula} @ {self.weight:.15g}"


@dataclass
class Passage:
    source: str | None = None
    graph_class: str | None = None
    separation: str | None = None
    variables: tuple[str, ...] | None = None  # if declared, there are no others but the latent ones
    latent: tuple[str, ...] = ()
    selected: tuple[str, ...] = ()
    lines: list[Line] = field(default_factory=list)
    only: int | None = None  # the number of the line that says so
    mentioned: dict[str, int | None] = field(default_factory=dict)  # where each name in `lines` first stands

    def add(self, formula: Formula, number: int | None = None, weight: float | None = None) -> None:
        self.lines.append(Line(formula, self.source, number, weight))
        for v in formula.names():
            self.mentioned.setdefault(v, number)


def agreed(what: str, choices: Iterable[str | None]) -> str | None:
    """The one value that was chosen, if any was."""
    chosen = list(dict.fromkeys(filter(None, choices)))
    if len(chosen) > 1:
        raise InputError(f"the {what} is given as both {chosen[0]} and {chosen[1]}")
    return chosen[0] if chosen else None
