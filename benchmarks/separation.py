"""Separation queries against ciflypy, on random DAGs with 2n edges.

Half the queries are given five random variables, and half the parents of one of the two.
"""

import time
from random import Random

import ciflypy
import numpy as np
from measuring import heading, row

import sepsolve

QUERIES = 10_000
RULES = """
EDGES --> <--
SETS X, Z
START <-- AT X
OUTPUT ...

--> | <-- | current in Z
... | ... | current not in Z
"""


def workload(n, rng):
    order, edges = rng.sample(range(n), n), set()
    while len(edges) < 2 * n:
        a, b = sorted(rng.sample(range(n), 2))
        edges.add((order[a], order[b]))
    parents = [[] for _ in range(n)]
    for a, b in sorted(edges):
        parents[b].append(a)
    queries = []
    for i in range(QUERIES):
        x, y, *given = rng.sample(range(n), 7)
        queries.append((x, y, given if i % 2 else [p for p in parents[x] if p != y]))
    return sorted(edges), queries


def microseconds(job):
    """The answers, and the time for one query in the best of five runs."""
    times = []
    for _ in range(5):
        start = time.process_time()
        answers = job()
        times.append(time.process_time() - start)
    return list(answers), 1e6 * min(times) / QUERIES


def main():
    heading("variables", "ciflypy", "single query", "speed-up", "in a batch", "speed-up")
    for n in (30, 1_000, 10_000, 100_000):
        edges, queries = workload(n, Random(n))
        rules = ciflypy.Ruletable(RULES, table_as_string=True)
        theirs = ciflypy.Graph({"-->": [*edges, (n, n + 1)]}, rules)  # the spare edge fixes the size
        ours = sepsolve.Graph([(a, "->", b) for a, b in edges], variables=range(n))
        named = [(str(x), str(y), [*map(str, given)]) for x, y, given in queries]
        width = max(len(given) for _, _, given in queries)
        rows = np.array([[x, y, *given] + [-1] * (width - len(given)) for x, y, given in queries])
        expected, peer = microseconds(
            lambda: [y not in ciflypy.reach(theirs, {"X": x, "Z": z}, rules) for x, y, z in queries]
        )
        singles, single = microseconds(lambda: [ours.separated(x, y, given) for x, y, given in named])
        batched, batch = microseconds(lambda: ours.separated_many(rows[:, 0], rows[:, 1], rows[:, 2:]))
        if not expected == singles == batched:
            raise SystemExit(f"the answers differ at {n} variables")
        ratios = f"{peer / single:.1f}x", f"{peer / batch:.0f}x"
        row(f"{n:,}", f"{peer:.1f} µs", f"{single:.2f} µs", ratios[0], f"{batch:.2f} µs", ratios[1])


if __name__ == "__main__":
    main()
