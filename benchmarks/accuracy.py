"""Errors on simulated data, beside those of causal-learn's PC and FCI. Prints the rows of a Markdown table.

python benchmarks/accuracy.py --size 8 --class dag
"""

import argparse
import contextlib
import io
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc

from sepsolve import Graph, InputError, LimitReached, Models, Pattern
from sepsolve.data import discover, greedy, load, statements
from sepsolve.graphs.pattern import CIRCLE, HEAD, TAIL
from sepsolve.search.members import member_of
from sepsolve.theorems.cpdag import cpdag
from sepsolve.theorems.pag import pag
from sepsolve.theorems.patterns import completed

CASES, ALPHA, MOST_EXACT = 500, 0.01, 8
MARKS = {-1: TAIL, 1: HEAD, 2: CIRCLE}


def simulate(size: int, confounded: bool, seed: int) -> tuple[Graph, np.ndarray]:
    """A linear Gaussian model with as many arrows as variables, and a quarter as many hidden causes."""
    random = np.random.default_rng([size, confounded, seed])
    pairs = list(combinations(random.permutation(size), 2))
    values, effects, edges = random.normal(size=(size, CASES)), np.zeros((size, size)), []

    def effect() -> float:
        return random.uniform(0.2, 0.8) * random.choice([-1, 1])

    for a, b in random.choice(pairs, size, replace=False):
        effects[b, a] = effect()
        edges.append((a, "->", b))
    for a, b in random.choice(pairs, size // 4 * confounded, replace=False):
        values[[a, b]] += np.outer([effect(), effect()], random.normal(size=CASES))
        edges.append((a, "<->", b))
    return Graph(edges, range(size)), np.linalg.solve(np.eye(size) - effects, values)


def theirs(values: np.ndarray, variables: tuple[str, ...], confounded: bool, rule: int = 0) -> Pattern:
    with contextlib.redirect_stdout(io.StringIO()):
        if confounded:
            matrix = fci(values.T, "fisherz", ALPHA, show_progress=False)[0].graph
        else:
            matrix = pc(values.T, ALPHA, "fisherz", uc_rule=rule, show_progress=False).G.graph
    links = []
    for (i, a), (j, b) in combinations(enumerate(variables), 2):
        if matrix[i, j]:
            unknown = not confounded and matrix[i, j] == matrix[j, i] == -1
            links.append(
                (a, CIRCLE, CIRCLE, b) if unknown else (a, MARKS[matrix[i, j]], MARKS[matrix[j, i]], b)
            )
    return Pattern("pag" if confounded else "pdag", variables, tuple(links))


def outputs(
    truth: Graph, values: np.ndarray, name: str, seconds: float
) -> Iterator[tuple[str, Pattern, bool]]:
    """Each method, its result, and whether it was stopped early."""
    data = load(dict(zip(truth.variables, values, strict=True)))
    yield (
        f"causal-learn {'PC' if name == 'dag' else 'FCI'}",
        theirs(values, data.variables, name == "mag"),
        False,
    )
    if name == "dag":
        yield "causal-learn PC, max-p", theirs(values, data.variables, False, rule=1), False
    yield "adaptive", discover(data, name, alpha=ALPHA).pattern, False
    yield "greedy", greedy(data, name, top=1)[0].pattern, False
    if len(data.variables) <= MOST_EXACT:
        try:
            best = Models(name).where(statements(data)).best(timeout=seconds)
        except LimitReached as limit:
            best = limit.established["best"]
        yield "best", (cpdag if name == "dag" else pag)(best.graph), not best.optimal


def marks(pattern: Pattern) -> dict[tuple[str, str], str]:
    return {end: mark for a, m, n, b in pattern.links for end, mark in (((a, b), m), ((b, a), n))}


def legal(pattern: Pattern) -> bool:
    """Whether it is the pattern of some DAG, or the PAG of some MAG."""
    if pattern.kind == "pag":
        return completed(pattern) is not None
    try:
        dag = member_of(pattern)
    except InputError:
        return False
    return marks(cpdag(dag)) == marks(pattern)


def errors(found: Pattern, truth: Pattern) -> list[float]:
    """Missing edges, extra edges, and edges with a wrong mark."""
    got, true = marks(found), marks(truth)
    wrong = {frozenset(end) for end in got.keys() & true.keys() if got[end] != true[end]}
    return [len(true.keys() - got.keys()) / 2, len(got.keys() - true.keys()) / 2, len(wrong)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=8)
    parser.add_argument("--class", dest="name", choices=["dag", "mag"], default="dag")
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=10, help="the time limit of `best`")
    given = parser.parse_args()
    rows: dict[str, list[list[float]]] = {}
    for seed in range(given.seeds):
        truth, values = simulate(given.size, given.name == "mag", seed)
        shared = (cpdag if given.name == "dag" else pag)(truth)
        for method, found, stopped in outputs(truth, values, given.name, given.seconds):
            rows.setdefault(method, []).append([*errors(found, shared), not legal(found), stopped])
    for method, results in rows.items():
        table = np.array(results)
        total = table[:, :3].sum(axis=1)
        means = " | ".join(f"{mean:.1f}" for mean in table[:, :3].mean(axis=0))
        spread = f"{total.mean():.1f} ± {total.std(ddof=1) / len(total) ** 0.5:.1f}"
        illegal, stopped = table[:, 3:].sum(axis=0).astype(int)
        method += f" ({stopped} stopped early)" if stopped else ""
        print(f"| {given.name} | {given.size} | {method} | {means} | {spread} | {illegal} |")


if __name__ == "__main__":
    main()
