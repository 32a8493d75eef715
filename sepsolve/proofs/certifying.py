"""Writing certificates. Whichever route gave the answer, the proof is found afresh from the conflict."""

from dataclasses import replace
from typing import Any

from sepsolve.encode.theory import Comparison, Theory
from sepsolve.errors import InputError
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_formula
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.proofs.certificate import FORMAT, VERSION, WINDOW_VARIABLES, Certificate
from sepsolve.proofs.subjects import problem_data, read_lines
from sepsolve.search.answers import Conflict
from sepsolve.search.equivalence import compare
from sepsolve.search.prover import Prover
from sepsolve.search.shortcuts import route_for
from sepsolve.search.tester import Tester, Viewer, mentioned
from sepsolve.solvers.refuting import Refuter, needed_clauses
from sepsolve.theorems.basis import has_basis

PROVED_VARIABLES = 10  # up to here, equivalence gets a DRAT proof even where a theorem would do


def certificate_of(problem: Problem, conflict: Conflict, **answer: str) -> Certificate:
    """That the conflict follows from the problem's hard lines, and is impossible."""
    formulas = [line.formula for line in read_lines(conflict.text(), "the conflict").lines]
    _check_size(len(mentioned(formulas)))
    viewer = Tester(conflict.problem).settle(formulas)
    assert isinstance(viewer, Viewer)
    _check_size(len(viewer.window.variables))
    proof = {
        "window": list(viewer.window.variables),
        **_refutation(viewer.window, *map(viewer.literal, formulas)),
    }
    subject = {"problem": problem_data(problem), "conflict": conflict.text()}
    return _certificate({"answer": "impossible", **answer, **subject, "proof": proof})


def certificate_of_claim(problem: Problem, claim: Formula, always: bool) -> Certificate | None:
    """That no graph of the problem breaks the claim (`always`) or meets it. None if some graph does."""
    claim = problem.claim(parse_formula(str(claim)))
    supposed = Line(~claim if always else claim, "the claim")
    route = route_for(replace(problem, lines=(*problem.lines, supposed)))
    if route.member:
        return None
    conflict = Conflict(problem.stating(route.conflict()))
    return certificate_of(problem, conflict, answer="always" if always else "never", claim=str(claim))


def certificate_of_equivalence(first: Graph, second: Graph, separation: str) -> Certificate | None:
    if not compare(first, second, separation):
        return None
    data = {"answer": "equivalent", "separation": separation, "graphs": [to_json(first), to_json(second)]}
    if len(first.observed) <= PROVED_VARIABLES or not all(has_basis(g, separation) for g in (first, second)):
        theory = Comparison(first, second, separation)
        differing = Prover(theory).satisfy([theory.differs])
        assert differing is None
        return _certificate(data | {"proof": _refutation(theory, theory.differs)})
    return _certificate(data)


def _check_size(variables: int) -> None:
    if variables > WINDOW_VARIABLES:
        raise InputError(
            f"the proof needs {variables} variables; a certificate's limit is {WINDOW_VARIABLES}"
        )


def _certificate(data: dict[str, Any]) -> Certificate:
    return Certificate({"format": FORMAT, "version": VERSION, **data})


def _refutation(theory: Theory, *required: int) -> dict[str, Any]:
    """After the solver has failed on these literals: the clauses that it needs, renumbered, and a proof."""
    clauses = needed_clauses([*([literal] for literal in required), *theory.clauses], theory.size)
    used = {abs(literal) for clause in clauses for literal in clause}
    for gate in reversed(theory.gates):
        if gate in used:
            used.update(map(abs, theory.gates[gate]))
    number = {sign * v: sign * n for n, v in enumerate(sorted(used), 1) for sign in (1, -1)}
    meanings: dict[int, Any] = {
        v: {"and": [number[x] for x in theory.gates[v]]} for v in used & theory.gates.keys()
    }
    for name, walks in theory.walks.items():
        for (v, state), mark in walks.variables.items():
            meanings[mark] = {
                "walks": name,
                "at": v,
                "state": "end" if state is None else walks.table.states[state],
            }
    meanings |= {v: name for name, v in theory.inputs.items()}
    cnf = [[number[literal] for literal in clause] for clause in clauses]
    return {
        "laws": list(map(list, theory.stated)),
        "variables": [meanings[v] for v in sorted(used)],
        "cnf": cnf,
        "drat": Refuter(cnf).proof(),
    }
