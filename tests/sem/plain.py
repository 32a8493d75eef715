"""Linear models by schoolbook algebra on fractions. It shares no code with sepsolve."""

from fractions import Fraction
from itertools import combinations

import oracle


def inverse(rows):
    n = len(rows)
    wide = [[*map(Fraction, row), *(Fraction(i == j) for j in range(n))] for i, row in enumerate(rows)]
    for i in range(n):
        pivot = next(k for k in range(i, n) if wide[k][i])
        wide[i], wide[pivot] = wide[pivot], wide[i]
        wide[i] = [entry / wide[i][i] for entry in wide[i]]
        for k in range(n):
            if k != i and wide[k][i]:
                wide[k] = [a - wide[k][i] * b for a, b in zip(wide[k], wide[i], strict=True)]
    return [row[n:] for row in wide]


def covariance(variables, values):
    """(I - B)^-1 Omega (I - B)^-T, by pairs of names."""
    rows = inverse([[(a == b) - values.get((a, "->", b), 0) for a in variables] for b in variables])
    effect = {a: dict(zip(variables, row, strict=True)) for a, row in zip(variables, rows, strict=True)}
    omega = [(v, v, values[v]) for v in variables]
    for e, value in values.items():
        if isinstance(e, tuple) and e[1] != "->":
            omega += [(e[0], e[2], value), (e[2], e[0], value)]
    return {
        (a, b): sum(effect[a][u] * c * effect[b][w] for u, w, c in omega)
        for a in variables
        for b in variables
    }


def given(sigma, some):
    for z in some:
        sigma = {
            (a, b): c - sigma[a, z] * sigma[z, b] / sigma[z, z]
            for (a, b), c in sigma.items()
            if z not in (a, b)
        }
    return sigma


def generic_values(graph, rng):
    """Fine enough that nothing cancels by chance, and small enough that the model is valid."""
    values = {e: Fraction(rng.choice((-1, 1)) * rng.randint(1, 10**6), 7 * 10**6) for e in graph.edges}
    return values | {v: 1 + Fraction(rng.randint(1, 1000), 1000) for v in graph.variables}


def random_diagram(rng, size, graph_class="path-diagram", hidden=True):
    """The arguments of a Graph: perhaps with a block of lines, a latent or a selected variable."""
    variables = "abcdefg"[:size]
    edges = oracle.random_edges(graph_class, variables, rng, rng.randint(size - 1, 2 * size - 1))
    heads = {v for a, sign, b in edges for v in ([b] if sign == "->" else [a, b])}
    if rng.random() < 0.4:
        edges += [(a, "--", b) for a, b in combinations([v for v in variables if v not in heads][:3], 2)]
    latent, selected = ([v] * (hidden and rng.random() < chance) for v, chance in (("a", 0.4), ("b", 0.2)))
    return edges, list(variables), latent, selected
