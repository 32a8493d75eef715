"""A problem: variables, a class and what must hold. It denotes a set of labelled graphs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sepsolve import limits
from sepsolve.errors import InputError, unknown
from sepsolve.graphs.classes import GraphClass
from sepsolve.graphs.edges import names, spell, spell_all
from sepsolve.graphs.graph import Graph, check_separation
from sepsolve.logic.atoms import Independent
from sepsolve.logic.closure import Only
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.passage import Line, Passage


@dataclass(frozen=True)
class Problem:
    graph_class: GraphClass
    frame: Graph  # the variables, and which are latent; it has no edges
    separation: str = "d"
    lines: tuple[Line, ...] = ()
    only: tuple[Only, ...] = ()
    like: Graph | None = None
    soft: tuple[Line, ...] = ()

    @property
    def maximal(self) -> bool:
        """Whether only adjacent variables are inseparable."""
        return self.graph_class.maximal and not self.frame.latent

    @property
    def setting(self) -> str:
        """The class and, where it matters, the separation rule, for people."""
        name = f"class {self.graph_class.name}"
        return f"{name}, {self.separation}-separation" if self.graph_class.cyclic else name

    def header(self) -> list[str]:
        """The lines that declare the class and the variables."""
        lines = [f"class {self.graph_class.name}", f"variables {spell_all(self.frame.observed)}"]
        lines += [f"latent {spell_all(self.frame.latent)}"] * bool(self.frame.latent)
        return lines + [f"separation {self.separation}"] * (self.separation != "d")

    def identity(self) -> str:
        """Text that is equal only for problems that denote the same set."""
        closed = ("only " + "; ".join(map(str, only.stated)) for only in self.only)
        like = ["like", *self.like.lines()] if self.like else []
        return "\n".join([*self.header(), *map(str, self.lines + self.soft), *closed, *like])

    def stating(self, lines: Iterable[Line]) -> "Problem":
        """The same class and variables, with these lines and nothing else."""
        return Problem(self.graph_class, self.frame, self.separation, tuple(lines))

    def narrowed(self, *formulas: Formula) -> "Problem":
        return replace(self, lines=(*self.lines, *map(Line, formulas)))

    def claim(self, formula: Formula) -> Formula:
        """`formula` as this problem reads it. It may add no variable."""
        formula.check_names(self.frame)
        return formula.within(self.graph_class)


def assemble(
    graph_class: GraphClass, separation: str, passages: Sequence[Passage], like: Graph | None
) -> Problem:
    check_separation(separation, graph_class.kinds)
    check_separation(separation, like.kinds if like else ())
    problem = Problem(graph_class, _frame(passages, like), separation, like=like)
    hard: list[Line] = []
    soft: list[Line] = []
    only: list[Only] = []
    for passage in passages:
        lines = [line if _needs_no_reading(line, problem) else _read(line, problem) for line in passage.lines]
        hard += (own := [line for line in lines if line.weight is None])
        soft += [line for line in lines if line.weight is not None]
        if passage.only:
            stated = (f for line in own for f in line.formula.conjuncts() if isinstance(f, Independent))
            only.append(Only(tuple(stated), passage.source, passage.only))
    return replace(problem, lines=tuple(hard), soft=tuple(soft), only=tuple(only))


def _needs_no_reading(line: Line, problem: Problem) -> bool:
    formula = line.formula
    return type(formula.part if type(formula) is Not else formula) is Independent and not problem.frame.latent


def _read(line: Line, problem: Problem) -> Line:
    try:
        return replace(line, formula=problem.claim(line.formula))
    except InputError as error:
        raise error.at(line.source, line.number) from None


def _frame(passages: Sequence[Passage], like: Graph | None) -> Graph:
    latent = names(v for passage in passages for v in passage.latent)
    declared = [passage.variables for passage in passages if passage.variables is not None]
    if like or declared:
        variables = names((*(like.observed if like else (v for some in declared for v in some)), *latent))
    else:
        variables = names((*(v for passage in passages for v in passage.mentioned), *latent))
    known = set(variables)
    for passage in passages:
        if passage.selected:
            raise InputError(
                "'selected' belongs in a graph; for the graphs sought use class selection-mag", passage.source
            )
        for v in passage.latent:
            if like and v in like.observed:
                raise InputError(
                    f"{spell(v)} is observed in the source graph, so it cannot be latent", passage.source
                )
        for v, number in (dict.fromkeys(passage.variables or ()) | passage.mentioned).items():
            if v not in known:
                raise unknown("variable", v, variables).at(passage.source, number)
    if not like:  # with a source graph, a theorem may do without the solver
        limits.check_for_solver(variables)
    return Graph(variables=variables, latent=latent, attributes=like.attributes if like else None)
