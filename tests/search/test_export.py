"""The exported formulas, solved by z3, have the graphs of the set."""

import re
from random import Random

import claims
import oracle
import pytest
import z3
from running import ROOT

from sepsolve import Graph, Models
from sepsolve.encode.export import dimacs, smtlib
from sepsolve.search.whole import whole_encoding


def solutions(solver, edges):
    found = set()
    while solver.check() == z3.sat:
        model = solver.model()
        chosen = {edge for edge, atom in edges.items() if z3.is_true(model.eval(atom, model_completion=True))}
        found.add(frozenset(Graph("; ".join(chosen)).edges))
        solver.add(z3.Or([z3.Not(atom) if edge in chosen else atom for edge, atom in edges.items()]))
    return found


def exported(models):
    encoding = whole_encoding(models.problem)
    cnf, smt = "".join(dimacs(encoding)), "".join(smtlib(encoding))
    by_number, by_name = z3.Solver(), z3.Solver()
    by_number.from_string(cnf[cnf.index("\np cnf") + 1 :])
    by_name.from_string(smt)
    numbers = {edge: int(number) for number, edge in re.findall(r"^c edge (\d+) (.*)$", cnf, re.M)}
    escaped = {edge: edge.replace("%", "%25").replace("|", "%7C").replace("\\", "%5C") for edge in numbers}
    return (
        solutions(by_number, {edge: z3.Bool(number) for edge, number in numbers.items()}),
        solutions(by_name, {edge: z3.Bool(name) for edge, name in escaped.items()}),
    )


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_problems(graph_class):
    rng = Random(graph_class)
    for _ in range(2):
        text, graphs = claims.random_problem(claims.random_setting(graph_class, rng), rng, most=70)
        assert exported(Models().where(text)) == (set(graphs), set(graphs))


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
@pytest.mark.parametrize("source", ["3 -> 1; 4 -> 2; 1 -> 2; 2 -> 1", "1 -> 2 -> 3 -> 4"])
def test_like_and_only(graph_class, source):
    like = Models(graph_class, like=source)
    expected = {frozenset(graph.edges) for graph in like}
    stated = [f"{x} _||_ {y} | {' '.join(z)}" for x, y, z in sorted(oracle.model_of(Graph(source)))]
    assert exported(like) == (expected, expected)
    assert exported(Models(graph_class).where("\n".join([*stated, "only"]))) == (expected, expected)


def test_names_stay_text():
    models = Models(like=Graph([("a|) (assert false) (|", "->", "b\\%")]))
    expected = {frozenset(graph.edges) for graph in models}
    assert len(expected) == 2 and exported(models) == (expected, expected)


@pytest.mark.parametrize(("name", "writer"), [("sample.cnf", dimacs), ("sample.smt2", smtlib)])
def test_the_samples_are_current(name, writer):
    encoding = whole_encoding(Models().where("A _||_ B; A ~> C").problem)
    assert "".join(writer(encoding)) == (ROOT / "encodings" / name).read_text()
