"""Writing certificates. Whichever route gave the answer, the proof is found afresh from the conflict."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

from sepsolve.encode.induction import Induction
from sepsolve.encode.theory import Theory
from sepsolve.errors import InputError, Note
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_formula
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.proofs.certificate import FORMAT, WINDOW_VARIABLES, Certificate
from sepsolve.proofs.subjects import problem_data, read_lines
from sepsolve.search.answers import Conflict
from sepsolve.search.equivalence import compare
from sepsolve.search.invariants import Learner, describe
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.shortcuts import route_for
from sepsolve.search.tester import Tester, Viewer, mentioned
from sepsolve.solvers.refuting import Refuter, needed_clauses
from sepsolve.theorems.basis import has_basis

Clauses = Sequence[Sequence[int]]

# Past either of these, an equivalence that a theorem settles gets no DRAT proof.
PROVED_SIZE = 5000  # the variables and edges of a graph
PROOF_EFFORT = 100_000_000  # for each direction


def certificate_of(problem: Problem, conflict: Conflict, **answer: str) -> Certificate:
    """That the conflict follows from the problem's hard lines, and is impossible."""
    formulas = [line.formula for line in read_lines(conflict.text(), "the conflict").lines]
    _check_size(len(mentioned(formulas)))
    viewer = Tester(conflict.problem).settle(formulas)
    assert isinstance(viewer, Viewer)
    _check_size(len(viewer.window.variables))
    window, required = viewer.window, [[viewer.literal(formula)] for formula in formulas]
    proof = {
        "window": list(window.variables),
        "laws": list(map(list, window.stated)),
        **_refutation(window, needed_clauses([*required, *window.clauses], window.size)),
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
    try:
        return _certificate(data | {"proof": _induction(first, second, separation)}, version=2)
    except OutOfEffort:
        remark = "no DRAT proof was found within the limits, so the certificate rests on a theorem"
        warnings.warn(remark, Note, stacklevel=2)
        return _certificate(data)


def _induction(first: Graph, second: Graph, separation: str) -> dict[str, Any]:
    effort = PROOF_EFFORT if has_basis(first, separation) and has_basis(second, separation) else inf
    if effort < inf and any(len(g.variables) + len(g.edges) > PROVED_SIZE for g in (first, second)):
        raise OutOfEffort
    theory = Induction(first, second, separation)
    invariant = [lemma for pair in theory.directions for lemma in Learner(theory, *pair, effort).invariant()]
    for walks in theory.walks.values():
        describe(theory, walks)
    fails = theory.fails(invariant)
    cases = [-literal for literal in theory.gates.get(-fails, ())]
    return _refutation(theory, [[fails], *theory.clauses], cases, invariant=invariant)


def _check_size(variables: int) -> None:
    if variables > WINDOW_VARIABLES:
        raise InputError(
            f"the proof needs {variables} variables; a certificate's limit is {WINDOW_VARIABLES}"
        )


def _certificate(data: dict[str, Any], version: int = 1) -> Certificate:
    return Certificate({"format": FORMAT, "version": version, **data})


def _refutation(theory: Theory, cnf: Clauses, cases: Sequence[int] = (), **others: Clauses) -> dict[str, Any]:
    """Clauses that cannot all hold, and any others, over variables that are named; and a proof."""
    parts = others | {"cnf": cnf}
    used = {abs(literal) for clauses in parts.values() for clause in clauses for literal in clause}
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
    renumbered = {key: [[number[x] for x in clause] for clause in clauses] for key, clauses in parts.items()}
    return {
        "variables": [meanings[v] for v in sorted(used)],
        **renumbered,
        "drat": Refuter(renumbered["cnf"]).proof([number[case] for case in cases]),
    }
