"""What a certificate is about, as data and back."""

from dataclasses import replace
from typing import Any

from sepsolve.formats.graph_json import from_json, to_json
from sepsolve.graphs.classes import class_named
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_passage
from sepsolve.logic.atoms import Independent
from sepsolve.logic.closure import Only
from sepsolve.logic.problem import Problem, assemble
from sepsolve.proofs.certificate import Invalid, field


def problem_data(problem: Problem) -> dict[str, Any]:
    return {
        "lines": [*problem.header(), *map(str, problem.lines)],
        "only": [list(map(str, only.stated)) for only in problem.only],
        "like": problem.like and to_json(problem.like),
    }


def read_problem(data: Any) -> Problem:
    like = field(data, "like", object)
    problem = read_lines(
        field(data, "lines", [str]), "the problem", None if like is None else read_graph(like)
    )
    closures = []
    for lines in field(data, "only", [[str]]):
        stated = [line.formula for line in parse_passage("\n".join(lines), "only").lines]
        if not all(isinstance(formula, Independent) for formula in stated):
            raise Invalid('"only" holds something other than independences')
        closures.append(Only(tuple(f for f in stated if isinstance(f, Independent)), None, 0))
    return replace(problem, only=tuple(closures))


def read_lines(lines: list[str], source: str, like: Graph | None = None) -> Problem:
    passage = parse_passage("\n".join(lines), source)
    if not passage.graph_class or passage.variables is None:
        raise Invalid(f"{source} does not declare its class and its variables")
    problem = assemble(class_named(passage.graph_class), passage.separation or "d", [passage], like)
    if problem.only or problem.soft:
        raise Invalid(f"{source} holds 'only' or a soft line")
    return problem


def read_graph(data: Any) -> Graph:
    if not isinstance(graph := from_json(data), Graph):
        raise Invalid("a pattern stands where a graph should")
    return graph
