"""Checking a certificate. Nothing here searches, and nothing here uses a solver."""

from dataclasses import dataclass
from typing import Any

from sepsolve.clock import check_time, time_limit
from sepsolve.display import Displayed
from sepsolve.encode.induction import Induction
from sepsolve.encode.sparse import SparseWindow
from sepsolve.encode.theory import Comparison, Theory
from sepsolve.encode.window import OpenWindow, reduced, window_on
from sepsolve.errors import InputError
from sepsolve.formats.files import PathLike
from sepsolve.graphs.blankets import Range, split_ranges
from sepsolve.graphs.graph import check_separation
from sepsolve.language.reader import parse_formula
from sepsolve.logic.atoms import Independent, Inseparable
from sepsolve.logic.formulas import Formula, Not
from sepsolve.logic.problem import Problem
from sepsolve.proofs import drat
from sepsolve.proofs.certificate import (
    SPARSE,
    WINDOW_VARIABLES,
    Certificate,
    Invalid,
    field,
    read_certificate,
)
from sepsolve.proofs.membership import Membership
from sepsolve.proofs.subjects import read_graph, read_lines, read_problem
from sepsolve.theorems import basis

READING = "the reader of the text language, and the definitions of separation and of the classes"
CLAUSES = "the rules that say which clauses belong to the encoding"
CHECKER = "the DRAT checker dratify"
DETOURS = "the lemma that a detour through unnamed variables acts as one edge"
NO_EDGE = "the lemma that variables which the problem separates have no edge"
MAGS = "the theorem that every ADMG has the separations of some MAG"
INDUCTION = "induction: what holds where a walk starts, and is kept by each step, holds where it ends"
ANCHORS = "the theorem that graphs which agree at their anchors are equivalent"


@dataclass(frozen=True)
class Verdict(Displayed):
    """True if the certificate proves `statement`. If not, `reason` is the first fault."""

    statement: str | None = None
    checked: tuple[str, ...] = ()
    trusted: tuple[str, ...] = ()
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.reason is None

    def __str__(self) -> str:
        if not self:
            return f"invalid: {self.reason}"
        lines = [f"valid: {self.statement}", "checked:", *(f"  {each}" for each in self.checked)]
        return "\n".join([*lines, "trusted:", *(f"  {each}" for each in self.trusted)])


def verify(certificate: Certificate | PathLike, *, timeout: float | None = None) -> Verdict:
    """Raises `InputError` if the file is no certificate at all, or one of another version."""
    data = (certificate if isinstance(certificate, Certificate) else read_certificate(certificate)).data
    try:
        with time_limit(timeout):
            return _equivalence(data) if field(data, "answer", str) == "equivalent" else _impossibility(data)
    except (Invalid, InputError) as fault:
        return Verdict(reason=str(fault))


def _impossibility(data: dict[str, Any]) -> Verdict:
    problem = read_problem(field(data, "problem", dict))
    conflict = read_lines(field(data, "conflict", [str]), "the conflict")
    if problem.stating([]) != conflict.stating([]):
        raise Invalid("the conflict and the problem differ in class, variables or separation rule")
    stated, answer = {line.formula for line in problem.lines}, data["answer"]
    graph = f"graph ({problem.setting})"
    fits = "satisfies the problem" + " and has the separations of its source graph" * bool(problem.like)
    if answer in ("always", "never"):
        claim = problem.claim(parse_formula(field(data, "claim", str), "the claim"))
        stated.add(~claim if answer == "always" else claim)
        statement = f"{claim} holds in {'every' if answer == 'always' else 'no'} {graph} that {fits}"
    elif answer == "impossible":
        statement = f"no {graph} {fits}"
    else:
        raise Invalid(f"{answer!r} is no answer that can be certified")
    formulas = list(dict.fromkeys(line.formula for line in conflict.lines))
    for formula in formulas:
        if formula not in stated and not _in_source(formula, problem) and not _by_only(formula, problem):
            raise Invalid(f"the conflict's line '{formula}' does not follow from the problem")
    proof = field(data, "proof", dict)
    sparse = proof.get("window") == SPARSE
    variables = problem.frame.variables if sparse else field(proof, "window", [str])
    if len(variables) > WINDOW_VARIABLES:
        raise Invalid(f"the window has more than {WINDOW_VARIABLES} variables, which is the limit")
    if len(set(variables) & set(conflict.frame.variables)) < len(variables):
        raise Invalid("the window repeats a variable, or has one that the problem has not")
    window = SparseWindow(problem) if sparse else window_on(reduced(conflict), variables)
    checked = _refuted(window, list(map(window.may, formulas)), proof)
    follows = f"each line of the conflict ({len(formulas)}) follows from the problem"
    lemmas = [DETOURS] * isinstance(window, OpenWindow) + [NO_EDGE] * sparse
    lemmas += [MAGS] * (window.problem.graph_class is not problem.graph_class)
    return Verdict(statement, (follows, *checked), (READING, CLAUSES, *lemmas, CHECKER))


def _in_source(formula: Formula, problem: Problem) -> bool:
    if (source := problem.like) is None:
        return False
    if isinstance(formula, Inseparable):
        pair = Range(formula.a, formula.b)
        return not any(split_ranges(source.under(problem.separation), [pair], separable=True))
    atom = formula.part if isinstance(formula, Not) else formula
    return isinstance(atom, Independent) and formula.holds(source, problem.separation)


def _by_only(formula: Formula, problem: Problem) -> bool:
    """`only` rules out every separation of single variables that no stated independence yields."""
    given: set[str] | None = None  # any
    if isinstance(formula, Inseparable):
        x, y = formula.names()
    elif isinstance(formula, Not) and isinstance(atom := formula.part, Independent):
        x, y, given = atom.xs[0], atom.ys[0], set(atom.given)
    else:
        return False

    def yields(stated: Independent) -> bool:
        across = (x in stated.xs and y in stated.ys) or (y in stated.xs and x in stated.ys)
        return across and (given is None or set(stated.given) <= given <= set(stated.names()))

    return any(not any(map(yields, only.stated)) for only in problem.only)


def _equivalence(data: dict[str, Any]) -> Verdict:
    separation, graphs = field(data, "separation", str), list(map(read_graph, field(data, "graphs", [dict])))
    if len(graphs) != 2 or set(graphs[0].observed) != set(graphs[1].observed):
        raise Invalid("it needs two graphs that observe the same variables")
    first, second = graphs
    check_separation(separation, first.kinds | second.kinds)
    statement = f"its two graphs are Markov equivalent ({separation}-separation)"
    if "proof" in data:
        proof = field(data, "proof", dict)
        if "invariant" in proof:
            checked = _inductive(Induction(first, second, separation), proof)
            return Verdict(statement, checked, (READING, CLAUSES, INDUCTION, CHECKER))
        theory = Comparison(first, second, separation)
        return Verdict(statement, _refuted(theory, [theory.differs], proof), (READING, CLAUSES, CHECKER))
    if not all(basis.has_basis(graph, separation) for graph in graphs):
        raise Invalid("anchors do not settle these graphs, and there is no proof")
    for x, y, given, _ in basis.differences(first, second, separation):
        raise Invalid(f"the graphs differ on {Independent((x,), (y,), given)}")
    return Verdict(statement, ("the graphs agree at every anchor of either",), (READING, ANCHORS))


def _inductive(theory: Induction, proof: dict[str, Any]) -> tuple[str, ...]:
    encoding = Membership(theory, [], field(proof, "variables", list))
    invariant = [tuple(encoding.translated(lemma)) for lemma in field(proof, "invariant", list)]
    if not all(lemma and -lemma[0] in encoding.places for lemma in invariant):
        raise Invalid("a lemma of the invariant does not begin with a place")
    encoding.require(theory.fails(invariant))
    built = (
        f"the formula says that a start or a step of a walk breaks the invariant ({len(invariant):,} lemmas)"
    )
    return built, *_derived(encoding, proof)


def _refuted(theory: Theory, required: list[int], proof: dict[str, Any]) -> tuple[str, ...]:
    """Checks that the literals cannot all hold, and says how."""
    for instance in field(proof, "laws", [[str]]):
        check_time()
        if not theory.admits(tuple(instance)):
            raise Invalid(f"{instance} is no law of the class")
        theory.state(tuple(instance))
    return _derived(Membership(theory, required, field(proof, "variables", list)), proof)


def _derived(encoding: Membership, proof: dict[str, Any]) -> tuple[str, ...]:
    clauses = field(proof, "cnf", list)
    for number, clause in enumerate(clauses, 1):
        if clause not in encoding:
            raise Invalid(f"clause {number} does not belong to the encoding")
    steps = field(proof, "drat", [str])
    if fault := drat.fault(clauses, len(proof["variables"]), "\n".join(steps)):
        raise Invalid(f"the proof fails: {fault}")
    return (
        f"each clause used ({len(clauses):,}) belongs to the encoding",
        "the DRAT proof derives a contradiction from those clauses",
    )
