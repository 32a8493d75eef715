import random

import oracle
import pytest

from sepsolve import Graph, Models


@pytest.fixture(scope="session")
def koster():
    """The graph of Koster's Proposition 5.4."""
    return Graph("3 -> 1; 4 -> 2; 1 -> 2; 2 -> 1")


@pytest.fixture(scope="session")
def planted(koster):
    """Koster's graph inside a DAG of 200 variables, and the variables within two edges of it."""
    rng = random.Random(1)
    names = [f"v{i}" for i in range(196)]
    edges = [(names[max(0, i - rng.randint(1, 6))], "->", names[i]) for i in range(1, 196) for _ in range(2)]
    edges += [*koster.edges, ("v90", "->", "3"), ("v93", "->", "4"), ("1", "->", "v120"), ("2", "->", "v125")]
    graph, near = Graph(edges), set(koster.variables)
    for _ in range(2):
        near |= {w for v in near for _, w, _ in graph.steps[v]}
    return graph, near


@pytest.fixture(scope="session")
def defeats():
    """Makes random source graphs with classes that cannot express them: each set, and its conflict."""

    def make(seed, size, number):
        rng, variables = random.Random(seed), "abcdefghi"[:size]
        while number:
            own = rng.choice(["chain", "admg", "directed", "reciprocal", "path-diagram"])
            edges = oracle.random_edges(own, variables, rng, size + rng.randint(0, 2))
            source = Graph(edges, list(variables), latent=["a"] * (rng.random() < 0.15))
            models = Models(rng.choice(list(oracle.SIGNS)), like=source)
            if not (found := models.decide()):
                number -= 1
                yield models, found

    return make
