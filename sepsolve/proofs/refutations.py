"""The `proof` of a certificate: named variables, clauses, and the DRAT steps that refute them."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from sepsolve.encode.theory import Theory
from sepsolve.solvers.refuting import Refuter, needed_clauses

Clauses = Sequence[Sequence[int]]


def window_proof(window: Theory, lines: Iterable[int]) -> tuple[dict[str, Any], set[int]]:
    """After the solver has failed on the literals of some lines: a proof, and the literals that it needs."""
    clauses = needed_clauses([*([literal] for literal in lines), *window.clauses], window.size)
    needed = window.needed(clauses)
    laws = [list(law) for law, literal in window.stated.items() if literal in needed]
    return {"laws": laws, **refutation(window, clauses)}, needed


def refutation(theory: Theory, cnf: Clauses, cases: Sequence[int] = (), **others: Clauses) -> dict[str, Any]:
    """Clauses that cannot all hold, and any others, over variables that are named; and a proof."""
    parts = others | {"cnf": cnf}
    used = theory.behind(chain(*parts.values()))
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
