import random
from contextlib import suppress

import oracle
import pytest
from pysat.solvers import Solver

from sepsolve import Graph
from sepsolve.encode.induction import Induction
from sepsolve.proofs.verifying import verify
from sepsolve.reasons import certify_equivalence
from sepsolve.search import trials
from sepsolve.search.equivalence import unmatched
from sepsolve.search.invariants import Learner, Unmatched, describe

SETTINGS = [*((name, "d") for name in oracle.SIGNS), ("directed", "sigma"), ("path-diagram", "sigma")]


def near_pairs(graph_class, size, number):
    """Graphs that differ in one edge, so that many are equivalent. Some have hidden variables."""
    rng, variables = random.Random(f"{graph_class} {size}"), list("abcdef"[:size])
    while number:
        edges = list(oracle.random_edges(graph_class, variables, rng, size + 3))
        a, _, b = rng.choice(edges)
        other = [e for e in edges if e[::2] != (a, b)] + [
            rng.choice(oracle.edges_between(graph_class, a, b))
        ] * (rng.random() < 0.9)
        if set(other) != set(edges) and oracle.in_class(graph_class, variables, other):
            number -= 1
            hidden = rng.choice([{}, {}, {"latent": "a"}, {"selected": "a"}])
            yield Graph(edges, variables, **hidden), Graph(other, variables, **hidden)


@pytest.mark.parametrize(("graph_class", "separation"), SETTINGS)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_invariants_are_found_just_if_brute_force_agrees(graph_class, separation, size, monkeypatch):
    monkeypatch.setattr(trials, "PER_START", 1)  # so that guesses go wrong
    for pair in near_pairs(graph_class, size, 3):
        one, two = (set(oracle.model_of(graph, separation)) for graph in pair)
        found = list(unmatched(*pair, separation, (1, 2)))
        assert [each.separated_in for each in found] == [1] * bool(one - two) + [2] * bool(two - one)
        for x, y, given, side in found:
            assert [graph.separated(x, y, given, separation) for graph in pair] == [side == 1, side == 2]
        assert found or verify(certify_equivalence(*pair, separation))


@pytest.mark.parametrize("graph_class", ["chain", "path-diagram"])
def test_no_invariant_hides_a_difference(graph_class):
    """The lemmas prove one direction, where that holds; the rest are random."""
    rng, tested = random.Random(1), 0
    for pair in near_pairs(graph_class, 4, 30):
        if oracle.model_of(pair[0]) == oracle.model_of(pair[1]):
            continue
        theory, lemmas = Induction(*pair, "d"), []
        for one, other in theory.directions:
            with suppress(Unmatched):
                lemmas += Learner(theory, one, other).invariant()
        marks = [mark for walks in theory.walks.values() for mark in walks.variables.values()]
        for walks in theory.walks.values():
            describe(theory, walks)
        for extra in (0, 1, 5):
            failing = theory.fails(
                [*lemmas, *((-rng.choice(marks), rng.choice(marks)) for _ in range(extra))]
            )
            with Solver("glucose42", theory.clauses) as solver:
                assert solver.solve([failing])
        tested += 1
    assert tested > 5
