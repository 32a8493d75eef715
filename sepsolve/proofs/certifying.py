"""Writing certificates. Whichever route gave the answer, the proof is found afresh from the conflict."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

from sepsolve.encode.induction import Induction
from sepsolve.encode.sparse import SparseWindow
from sepsolve.encode.window import HIDDEN_CAUSE
from sepsolve.errors import InputError, Note
from sepsolve.formats.graph_json import to_json
from sepsolve.graphs.graph import Graph
from sepsolve.language.reader import parse_formula
from sepsolve.logic.formulas import Formula
from sepsolve.logic.passage import Line
from sepsolve.logic.problem import Problem
from sepsolve.proofs.certificate import FORMAT, SPARSE, WINDOW_VARIABLES, Certificate
from sepsolve.proofs.refutations import refutation, window_proof
from sepsolve.proofs.subjects import problem_data, read_lines, read_problem
from sepsolve.search.answers import Conflict
from sepsolve.search.clashes import clashing
from sepsolve.search.conflicts import local_conflict
from sepsolve.search.equivalence import compare
from sepsolve.search.invariants import Learner, describe
from sepsolve.search.obstructions import Obstructions
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements
from sepsolve.search.shortcuts import route_for
from sepsolve.search.tester import Tester, Viewer, mentioned
from sepsolve.theorems.basis import has_basis

# A claim about a smaller problem always gets a minimal conflict.
FEW_VARIABLES, FEW_LINES = 10, 100
WINDOW_EFFORT, SPARSE_EFFORT = 2_000_000, 10_000_000
# Past either of these, an equivalence that a theorem settles gets no DRAT proof.
PROVED_SIZE = 5000  # the variables and edges of a graph
PROOF_EFFORT = 100_000_000  # for each direction


def certificate_of(problem: Problem, conflict: Conflict, **answer: str) -> Certificate:
    """That the conflict follows from the problem's hard lines, and is impossible."""
    if not problem.frame.observed:
        raise InputError("a certificate cannot hold a problem with no variables")
    answer, lines = {"answer": "impossible"} | answer, read_lines(conflict.text(), "the conflict").lines
    with suppress(OutOfEffort):
        return _in_a_window(problem, conflict, lines, answer, WINDOW_EFFORT)
    for alone in (True, False):
        if certificate := _sparsely(problem, lines, answer, alone):
            return certificate
    return _in_a_window(problem, conflict, lines, answer, None)


def certificate_of_claim(problem: Problem, claim: Formula, always: bool) -> Certificate | None:
    """That no graph of the problem breaks the claim (`always`) or meets it. None if some graph does."""
    claim = problem.claim(parse_formula(str(claim)))
    supposed = Line(~claim if always else claim, "the claim")
    route = route_for(replace(problem, lines=(*problem.lines, supposed)))
    if route.member:
        return None
    answer, lines = {"answer": "always" if always else "never", "claim": str(claim)}, []
    # A claim may rest on paths across the whole graph, and a minimal conflict for that is slow to find.
    if len(problem.lines) > FEW_LINES or (problem.like and len(problem.frame.variables) > FEW_VARIABLES):
        lines = local_conflict(Requirements(route.problem), _places(route.problem, claim))
        if not lines and (certificate := _sparsely(problem, [supposed], answer, alone=False)):
            return certificate
    return certificate_of(problem, Conflict(problem.stating(lines or route.conflict())), **answer)


def _places(problem: Problem, claim: Formula) -> Iterator[list[str]]:
    """Where a short conflict may lie. If inseparable is more than adjacent, a long one costs far more."""
    yield (named := list(claim.names()))
    if problem.like and not problem.maximal:
        yield Obstructions(problem, problem.like).nearest(named)


def _in_a_window(
    problem: Problem, conflict: Conflict, lines: Sequence[Line], answer: dict[str, str], effort: int | None
) -> Certificate:
    formulas = [line.formula for line in lines]
    _check_size(len(mentioned(formulas)))
    viewer = Tester(conflict.problem, effort).settle(formulas)
    assert isinstance(viewer, Viewer)
    window = viewer.window
    _check_size(len(window.variables))
    proof, _ = window_proof(window, map(viewer.literal, formulas))
    proof = {"window": list(window.variables), **proof}
    return _certificate(
        {**answer, "problem": problem_data(problem), "conflict": conflict.text(), "proof": proof},
        version=1 + any(law == HIDDEN_CAUSE for law, *_ in proof["laws"]),
    )


def _sparsely(
    problem: Problem, lines: Sequence[Line], answer: dict[str, str], alone: bool
) -> Certificate | None:
    """That the lines clash, alone or with the problem's, on the edges that it leaves. None if too hard."""
    if len(problem.frame.variables) > WINDOW_VARIABLES:
        return None
    problem = read_problem(data := problem_data(problem))
    window = SparseWindow(problem)
    try:
        literals = clashing(window, lines, problem.stating([]) if alone else problem, SPARSE_EFFORT)
    except OutOfEffort:
        return None
    proof, needed = window_proof(window, literals.values())
    conflict = Conflict(problem.stating(Line(formula) for formula in literals if literals[formula] in needed))
    proof = {"window": SPARSE, **proof}
    return _certificate({**answer, "problem": data, "conflict": conflict.text(), "proof": proof}, version=2)


def certificate_of_equivalence(first: Graph, second: Graph, separation: str) -> Certificate | None:
    if not compare(first, second, separation):
        return None
    if not (first.variables and second.variables):
        raise InputError("a certificate cannot hold a graph with no variables")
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
    return refutation(theory, [[fails], *theory.clauses], cases, invariant=invariant)


def _check_size(variables: int) -> None:
    if variables > WINDOW_VARIABLES:
        raise InputError(
            f"the proof needs {variables} variables; a certificate's limit is {WINDOW_VARIABLES}"
        )


def _certificate(data: dict[str, Any], version: int = 1) -> Certificate:
    return Certificate({"format": FORMAT, "version": version, **data})
