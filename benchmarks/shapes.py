"""Workloads on graphs of other shapes: shapes.py BENCH SHAPE FAMILY CLASS N SEED STEM TRUTH"""

import sys
from functools import partial
from itertools import combinations
from math import isqrt


def spread(n, rng, edges_each=1.25, reach=None):
    pairs = [(a, b) for a, b in combinations(range(n), 2) if b - a <= (reach or n)]
    return rng.sample(pairs, min(len(pairs), round(edges_each * n)))


def tree(n, rng):
    return [(rng.randrange(b), b) for b in range(1, n)]


def ring(n, rng):
    return [*((a, a + 1) for a in range(n - 1)), (0, n - 1), *spread(n, rng, 0.2, 4)]


def grid(n, rng):
    side = isqrt(n)
    across = [(a, a + 1) for a in range(n - 1) if (a + 1) % side]
    return [pair for pair in [*across, *((a, a + side) for a in range(n - side))] if rng.random() < 0.8]


SHAPES = {
    "far": spread,
    "dense": partial(spread, edges_each=2, reach=8),
    "tree": tree,
    "ring": ring,
    "grid": grid,
}


def draw(shape, graph_class, n, rng):
    """Edges lead to later variables. Lines stay inside runs of variables, so they close no cycle."""
    run = [v // 4 if graph_class in ("chain", "reciprocal") and v // 4 % 2 else -1 - v for v in range(n)]
    edges = [(a, "--" if run[a] == run[b] else "->", b) for a, b in sorted(set(SHAPES[shape](n, rng)))]
    arrows = [edge for edge in edges if edge[1] == "->"]
    rng.shuffle(arrows)
    some = max(1, n // 8)
    if graph_class in ("directed", "reciprocal", "path-diagram"):
        edges += [(b, "->", a) for a, _, b in arrows[-some:]]
    if graph_class in ("admg", "path-diagram"):
        edges = [(edge[0], "<->", edge[2]) if edge in arrows[: 2 * some] else edge for edge in edges]
    label = rng.sample(range(n), n)
    return [(label[a], kind, label[b]) for a, kind, b in edges]


if __name__ == "__main__":
    bench, shape, family, graph_class, n, seed, stem, truth = sys.argv[1:]
    sys.path.insert(0, bench)
    import workloads

    workloads.draw = partial(draw, shape)
    workloads.write(family, graph_class, int(n), int(seed), stem, truth)
