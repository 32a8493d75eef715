"""A window may rule out nothing that some graph on more variables does."""

import random
from itertools import combinations, permutations

import oracle
import pytest

import sepsolve
from sepsolve import Graph, Models
from sepsolve.encode.window import TRIPLE, window_on
from sepsolve.search.tester import Viewer


def truths(graph_class, variables, edges, inside, latent, separation):
    """Each atom about the variables inside, or its negation, as the definitions have it."""
    model = oracle.model(variables, edges, latent, separation=separation)
    observed = [v for v in inside if v not in latent]
    for x, y, given in oracle.triples(observed):
        yield sepsolve.independent(x, y, given), (x, y, given) in model
    for x, y in combinations(observed, 2):
        yield sepsolve.inseparable(x, y), all(triple[:2] != (x, y) for triple in model)
    for a, b in permutations(inside, 2):
        yield sepsolve.ancestor(a, b), oracle.leads(edges, a, b)
        yield sepsolve.ancestor(a, a), oracle.leads(edges, a, a)
        yield sepsolve.tiers(a, b), not oracle.leads(edges, b, a, ("->", "--"))
        yield from ((sepsolve.has_edge(*e), e in edges) for e in oracle.edges_between(graph_class, a, b))
    if graph_class in ("dag", "admg"):
        for x, y, given in oracle.triples(observed):
            claim = sepsolve.adjusts(x, y, given)
            yield claim, claim.holds(Graph(edges, list(variables), list(latent)))


def check(graph_class, seed):
    rng = random.Random(f"{graph_class} {seed}")
    variables = "abcdefg"[: rng.randint(5, 7)]
    inside = sorted(rng.sample(variables, rng.choice([3, 4, 4, 5])))
    latent = [rng.choice(variables)] * (rng.random() < 0.2)
    separation = "sigma" if graph_class in ("directed", "path-diagram") and rng.random() < 0.4 else "d"
    edges = oracle.random_edges(graph_class, variables, rng, rng.randint(5, 13))
    observed = [v for v in variables if v not in latent]
    problem = Models(graph_class, variables=observed, latent=latent, separation=separation).problem
    viewer = Viewer(window_on(problem, inside))
    for law in viewer.window.laws:
        for pair in permutations(inside, 2):
            rest = [v for v in inside if v not in pair]
            for more in [(rng.choice(rest), *z) for z in oracle.subsets(rest)] if law == TRIPLE else [()]:
                if viewer.window.admits(instance := (law, *pair, *more)):
                    viewer.window.state(instance)
    stated = truths(graph_class, variables, edges, inside, latent, separation)
    assert viewer.satisfy([atom if holds else ~atom for atom, holds in stated]), (edges, inside, latent)


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_a_window_admits_every_graph(graph_class):
    for seed in range(6):
        check(graph_class, seed)


@pytest.mark.slow
@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_a_window_admits_many_more_graphs(graph_class):
    for seed in range(6, 300):
        check(graph_class, seed)


def test_a_window_still_rules_out_a_clash_among_5000_variables():
    problem = Models("reciprocal", variables=range(5000)).problem
    lines = [sepsolve.independent(1, 3), sepsolve.ancestor(2, 1), sepsolve.ancestor(2, 3)]
    viewer = Viewer(window_on(problem, ["1", "2", "3"]))
    assert viewer.satisfy(lines) is None
    assert viewer.satisfy(lines[:2]) is not None
