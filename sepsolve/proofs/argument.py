"""A conflict as numbered steps that a person can follow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from sepsolve.clock import time_limit
from sepsolve.display import Displayed
from sepsolve.encode.causes import CommonCause
from sepsolve.encode.window import reduced
from sepsolve.errors import InputError
from sepsolve.graphs.edges import LINE, spell
from sepsolve.graphs.graph import Graph
from sepsolve.logic.atoms import Adjacent, Tiers
from sepsolve.logic.formulas import Formula, Not
from sepsolve.proofs.deriving import Node, derivation
from sepsolve.search.answers import Conflict

LONG_RUN = 6  # of lines, which is given by its ends


@dataclass(frozen=True)
class Step:
    """A deduction's `claim` follows from the class, the `lines` and the claims of the `steps`.

    Both are numbered from 1. A contradiction has no claim. A conclusion denies the supposition that its first
    step makes, as its second step is a contradiction. `depth` counts the suppositions in force.
    """

    number: int
    kind: Literal["deduction", "supposition", "contradiction", "conclusion"]
    claim: Formula | None
    lines: tuple[int, ...]
    steps: tuple[int, ...]
    depth: int
    relation: str  # what the class calls a variable from which a path leads to another

    def sentence(self, name: Callable[[str], str] = spell, show: Callable[[Formula], str] = str) -> str:
        """The step in words, with names and formulas written by these functions."""
        claim = "" if self.claim is None else self._worded(self.claim, name, show)
        if self.kind == "supposition":
            return f"Suppose that {claim}."
        if self.kind == "conclusion":
            return f"So {claim}, by steps {self.steps[0]} to {self.steps[1]}."
        steps = [f"{'step' if len(self.steps) == 1 else 'steps'} {_listed(list(map(str, self.steps)))}"]
        grounds = _listed([*_runs(self.lines)] + steps * bool(self.steps))
        return f"By {grounds}, {claim or 'this is impossible'}."

    def _worded(self, claim: Formula, name: Callable[[str], str], show: Callable[[Formula], str]) -> str:
        atom, holds = (claim.part, False) if isinstance(claim, Not) else (claim, True)
        if isinstance(atom, Tiers):
            later, earlier = map(name, atom.names())
            return f"{earlier} is {'not ' * holds}{self.relation} {later}"
        if isinstance(atom, CommonCause):
            ends = f"{name(atom.a)} and {name(atom.b)}"
            inside = ", ".join(map(name, atom.among))
            return f"{'some' if holds else 'no'} variable outside {inside} is a common cause of {ends}"
        if isinstance(atom, Adjacent):
            return f"{name(atom.a)} and {name(atom.b)} are {'' if holds else 'not '}adjacent"
        return f"there is {'an' if holds else 'no'} edge {show(atom)}"

    def __str__(self) -> str:
        return self.sentence()


@dataclass(frozen=True)
class Argument(Displayed):
    conflict: Conflict
    steps: tuple[Step, ...]

    @property
    def thesis(self) -> str:
        problem = self.conflict.problem
        latent = f" and {len(problem.frame.latent)} latent" * bool(problem.frame.latent)
        return (
            f"No graph ({problem.setting}) on the {len(problem.frame.observed)} variables{latent} satisfies:"
        )

    @property
    def preface(self) -> str:
        """What follows the word "Proof", if anything."""
        problem = self.conflict.problem
        return "" if reduced(problem) is problem else " Some MAG has the same separations, so take that MAG."

    def __str__(self) -> str:
        lines = self.conflict.lines
        width = min(60, max(len(str(line)) for line in lines))
        listed = (
            f"  L{number:<3} {line!s:{width}}{f'  # {line.place}' if line.place else ''}".rstrip()
            for number, line in enumerate(lines, 1)
        )
        steps = (f"  {f'{step.number}.':<4} {'  ' * step.depth}{step}" for step in self.steps)
        return "\n".join([self.thesis, *listed, f"Proof.{self.preface}", *steps])


def argue(conflict: Conflict, *, timeout: float | None = None) -> Argument:
    """Steps that end in a contradiction. The solver has checked each against its own grounds alone."""
    if isinstance(conflict, Graph):
        raise InputError("a graph was found, so there is no conflict to argue")
    if not isinstance(conflict, Conflict):
        raise InputError(f"argue takes the conflict that decide() returns, not {type(conflict).__name__}")
    with time_limit(timeout):
        nodes = derivation(conflict.problem)
    relation = "anterior to" if LINE in conflict.problem.graph_class.kinds else "an ancestor of"
    return Argument(conflict, tuple(_numbered(nodes, relation)))


def _numbered(nodes: Sequence[Node], relation: str) -> Iterator[Step]:
    number, depth = {node: position for position, node in enumerate(nodes, 1)}, 0
    for node in nodes:
        depth -= node.kind == "conclusion"
        assert node.kind != "line"
        lines = sorted(ground.place + 1 for ground in node.grounds if ground.kind == "line")
        steps = sorted(number[ground] for ground in node.grounds if ground.kind != "line")
        yield Step(number[node], node.kind, node.claim, tuple(lines), tuple(steps), depth, relation)
        depth += node.kind == "supposition"


def _runs(lines: Sequence[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        names = [f"L{line}" for _, line in run]
        yield from [f"{names[0]} to {names[-1]}"] if len(names) >= LONG_RUN else names


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
