"""Graphs with numbers: `X -> Y = 1/2` gives an edge its value, and `Y = 3` gives one to a variable."""

from collections.abc import Callable
from typing import TypeVar

from sepsolve.errors import InputError
from sepsolve.graphs.edges import Edge, checked_edge, spell, spell_edge
from sepsolve.graphs.graph import Graph
from sepsolve.language.lexer import Token, tokenise
from sepsolve.language.reader import check_declared, graph_of, read_tokens
from sepsolve.logic.atoms import HasEdge
from sepsolve.logic.passage import Passage

N = TypeVar("N")
Parameter = Edge | str


def parse_values(
    text: str, number: Callable[[str], N], source: str | None = None
) -> tuple[Graph, dict[Parameter, N]]:
    passage = Passage(source)
    values: dict[Parameter, N] = {}
    for line, row in enumerate(text.splitlines(), 1):
        try:
            for tokens in filter(None, tokenise(row, values=True)):
                if tokens[-1].kind != "VALUE":
                    read_tokens(passage, tokens, line)
                    continue
                parameter, value = _parameter(tokens[:-1]), number(tokens[-1].text[1:])
                if values.setdefault(parameter, value) != value:
                    raise InputError(f"{spell_parameter(parameter)} has two values")
                for token in tokens[:-1:2]:
                    passage.mentioned.setdefault(token.text, line)
                if not isinstance(parameter, str):
                    passage.add(HasEdge(parameter), line)
        except InputError as error:
            raise error.at(source, line) from None
    check_declared(passage)
    return graph_of(passage), values


def parse_parameter(text: str) -> Parameter:
    """One edge or one variable."""
    return _parameter([token for part in tokenise(text) for token in part])


def _parameter(tokens: list[Token]) -> Parameter:
    match tokens:
        case [("NAME", name)]:
            return name
        case [("NAME", a), ("EDGE", step), ("NAME", b)]:
            return checked_edge(a, step, b)
    raise InputError(f"expected one edge or one variable, not '{' '.join(token.text for token in tokens)}'")


def spell_parameter(parameter: Parameter) -> str:
    return spell(parameter) if isinstance(parameter, str) else spell_edge(parameter)
