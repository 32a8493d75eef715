"""An argument as Markdown and as LaTeX. Names stay text in both."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sepsolve.formats.latex import escaped
from sepsolve.graphs.edges import ARC, ARROW, LINE, spell
from sepsolve.logic.atoms import Adjacent, Ancestor, HasEdge, Independent, Inseparable
from sepsolve.logic.formulas import Formula, Not

if TYPE_CHECKING:
    from sepsolve.proofs.argument import Argument

_SIGNS = {ARROW: r"\rightarrow", ARC: r"\leftrightarrow", LINE: r"\mathrel{\textrm{---}}"}


def markdown(argument: "Argument") -> str:
    lines = (
        f"- **L{number}** {_code(line)}" + (f" ({_code(line.place)})" if line.place else "")
        for number, line in enumerate(argument.conflict.lines, 1)
    )
    steps = (
        f"{step.number}. {'&emsp;' * step.depth}{step.sentence(lambda v: _code(spell(v)), _code)}"
        for step in argument.steps
    )
    return "\n".join([argument.thesis, "", *lines, "", f"**Proof.**{argument.preface}", "", *steps])


def _code(thing: object) -> str:
    text = " ".join(str(thing).splitlines())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def latex(argument: "Argument") -> str:
    """A whole document that needs no package."""
    lines = (
        rf"\item[L{number}] {_formula(line.formula)}"
        for number, line in enumerate(argument.conflict.lines, 1)
    )
    steps = (r"\item " + r"\quad " * step.depth + step.sentence(_name, _formula) for step in argument.steps)
    return "\n".join(
        [
            r"\documentclass{article}",
            r"\newcommand{\indep}{\mathrel{\perp\mkern-10mu\perp}}",
            r"\begin{document}",
            rf"\noindent\textbf{{Proposition.}} {argument.thesis}",
            *(r"\begin{itemize}", *lines, r"\end{itemize}"),
            r"\textit{Proof.}" + argument.preface,
            *(r"\begin{enumerate}", *steps, r"\end{enumerate}"),
            r"\end{document}",
        ]
    )


def _name(v: str) -> str:
    return rf"\textit{{{escaped(v)}}}"


def _names(some: Iterable[str]) -> str:
    return r",\allowbreak ".join(map(_name, some))


def _formula(formula: Formula) -> str:
    if isinstance(formula, Independent):
        given = rf" \mid {_names(formula.given)}" if formula.given else ""
        return rf"${_names(formula.xs)} \indep {_names(formula.ys)}{given}$"
    if isinstance(formula, HasEdge):
        a, kind, b = formula.edge
        return f"${_name(a)} {_SIGNS[kind]} {_name(b)}$"
    if isinstance(formula, Ancestor):
        return f"{_name(formula.a)} is an ancestor of {_name(formula.b)}"
    if isinstance(formula, Adjacent):
        return f"{_name(formula.a)} and {_name(formula.b)} are adjacent"
    if isinstance(formula, Inseparable):
        return f"no set separates {_name(formula.a)} and {_name(formula.b)}"
    if isinstance(formula, Not):
        return f"not ({_formula(formula.part)})"
    return rf"\texttt{{{escaped(str(formula))}}}"


WRITERS: dict[str, Callable[["Argument"], str]] = {"text": str, "markdown": markdown, "latex": latex}
