"""Checking a DRAT proof with dratify, which shares no code with any solver."""

from collections.abc import Iterator, Sequence

from dratify import CNF, DRATChecker, from_dimacs, parse_proof

from sepsolve.clock import check_time


def fault(clauses: Sequence[Sequence[int]], size: int, proof: str) -> str | None:
    """Why this is no refutation of these clauses over `size` variables, or None if it is one."""
    try:
        steps = parse_proof(proof)
    except ValueError as error:
        return str(error)
    if steps[-1:] != [("a", ())]:
        return "it does not end with the empty clause"
    if any(literal >= 2 * size for _, literals in steps for literal in literals):
        return "it uses a variable that the formula does not have"
    formula = CNF(size)
    for clause in clauses:
        formula.add(map(from_dimacs, clause))

    def timed() -> Iterator[tuple[str, tuple[int, ...]]]:
        for step in steps:
            check_time()
            yield step

    # The checker keeps what a deleted clause implied, so a RAT step could deny that and refute any formula.
    result = DRATChecker(formula, check_rat=False).check(timed())
    return None if result.ok else f"step {result.failed_step} does not follow from the clauses before it"
