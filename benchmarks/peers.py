"""The polynomial jobs, through the public API, beside the fastest packages on PyPI.

    pip install cliquepicking graphical-models pgmpy
    python benchmarks/peers.py [JOB...] [--seeds N]

Each package starts from its own graph object, built afresh outside the clock, so nothing is remembered
between runs. A time is the least CPU time of some runs, and a row is the geometric mean over the seeds.
The answers are compared too.
"""

import argparse
import gc
import warnings
from itertools import combinations, count
from random import Random
from statistics import geometric_mean
from time import process_time

import sepsolve
from sepsolve import Graph, Models

with warnings.catch_warnings(action="ignore"):
    import cliquepicking
    import graphical_models as gm
    from pgmpy.base import DAG as PgmpyDag


def timed(build, job):
    """The least time, and the answer."""
    times = []
    while len(times) < 3 or (sum(times) < 0.3 and len(times) < 30):
        given = build()
        gc.collect()
        start = process_time()
        answer = job(given)
        times.append(process_time() - start)
        if times[-1] > 2:
            break
    return min(times), answer


def random_dag(size, edges, rng):
    label, pairs = rng.sample(range(size), size), set()
    while len(pairs) < edges:
        pairs.add(tuple(label[v] for v in sorted(rng.sample(range(size), 2))))
    return sorted(pairs)


def clique_with_pendant(size):
    return [*combinations(range(size), 2), (0, size)]


def k_tree(size, k, rng, recent=None):
    """Each new vertex joins k vertices of a clique, which may have to be one of the last few."""
    cliques = [tuple(range(k + 1))]
    pairs = list(combinations(cliques[0], 2))
    for v in range(k + 1, size):
        base = rng.sample(rng.choice(cliques[-(recent or size) :]), k)
        pairs += [(u, v) for u in base]
        cliques.append((*base, v))
    return pairs


def ours(pairs, size=0, latent=()):
    return Graph([(a, "->", b) for a, b in pairs], range(size), latent)


def both_ways(pairs):
    return [*pairs, *((b, a) for a, b in pairs)]


def random_mag(observed, rng):
    size = observed + observed // 5
    return sepsolve.to_mag(
        ours(random_dag(size, 3 * size // 2, rng), size, rng.sample(range(size), size - observed))
    )


def ancestral(mag):
    arrows, arcs = ({(int(a), int(b)) for a, kind, b in mag.edges if kind == sign} for sign in ("->", "<->"))
    return gm.AncestralGraph(set(map(int, mag.variables)), arrows, arcs)


def afresh(graph):
    return Graph(graph.edges, graph.variables)


def list_dags(rng):
    while Models("dag", like=ours(tree := k_tree(64, 3, rng, recent=2))).count() > 20_000:
        pass  # both peers hold the whole class in memory
    shapes = {
        "K6 + pendant": clique_with_pendant(6),
        "K8 + pendant": clique_with_pendant(8),
        "3-tree, 64": tree,
    }
    for shape, pairs in shapes.items():
        mine, size = timed(lambda: ours(pairs), lambda dag: len(list(Models("dag", like=dag))))
        peers = {
            "cliquepicking": timed(lambda: both_ways(pairs), lambda g: len(cliquepicking.mec_list_dags(g)))
        }
        if size < 20_000:
            peers["graphical-models"] = timed(
                lambda: gm.DAG(arcs=set(pairs)).cpdag(), lambda g: len(g.all_dags())
            )
        fastest = min(peers, key=peers.get)
        assert peers[fastest][1] == size
        yield f"list DAGs: {shape}", mine, fastest, peers[fastest][0], "2x"


def list_mags(rng):
    while not 100 <= Models("mag", like=(mag := random_mag(15, rng))).count() <= 400:
        pass  # the peer visits graphs many times over, so its rate falls on larger classes
    mine, size = timed(lambda: afresh(mag), lambda g: len(list(Models("mag", like=g))))
    theirs, listed = timed(lambda: ancestral(mag), lambda g: g.get_all_mec())
    assert size == len({(frozenset(g.directed), frozenset(g.bidirected)) for g in listed})
    # The peer repeats graphs; it is credited for each repeat.
    yield "list MAGs: 15 variables", mine, "graphical-models", theirs * size / len(listed), "10x"


def cpdag(rng):
    names = [f"v{i}" for i in range(1000)]
    shuffled = random_dag(1000, 2000, rng)
    for order, numbers in {"causes first": map(sorted, shuffled), "shuffled": shuffled}.items():
        pairs = [(names[a], names[b]) for a, b in numbers]
        mine, pattern = timed(lambda: Graph([(a, "->", b) for a, b in pairs], names), sepsolve.cpdag)
        theirs, other = timed(lambda: gm.DAG(set(names), set(pairs)), lambda dag: dag.cpdag())
        assert {(a, b) for a, _, mark, b in pattern.links if mark == ">"} == other.arcs
        yield f"CPDAG: 1,000 variables, {order}", mine, "graphical-models", theirs, "4x"


def count_dags(rng):
    for k in (1, 3, 9, 30):
        pairs = k_tree(512, k, rng)
        mine, size = timed(lambda: ours(pairs), lambda dag: Models("dag", like=dag).count())
        theirs, other = timed(lambda: both_ways(pairs), cliquepicking.mec_size)
        assert size == other
        yield f"count DAGs: {k}-tree, 512", mine, "cliquepicking", theirs, "+5 ms"


def pag(rng):
    hidden, plain = random_dag(125, 250, rng), random_dag(1000, 2000, rng)
    latent = rng.sample(range(125), 25)
    mine, _ = timed(lambda: ours(hidden, 125, latent), sepsolve.pag)
    theirs, _ = timed(lambda: PgmpyDag([(str(a), str(b)) for a, b in plain]), lambda dag: dag.to_pdag())
    yield "PAG: 100 observed", mine, "pgmpy (CPDAG, 1,000)", theirs, "1x"


def equivalence(rng):
    first = random_mag(100, rng)
    second = next(
        other for seed in count() if (other := Models("mag", like=first).sample(1, seed)[0]) != first
    )
    mine, verdict = timed(lambda: (afresh(first), afresh(second)), lambda pair: sepsolve.equivalent(*pair))
    methods = gm.AncestralGraph.markov_equivalent, gm.AncestralGraph.fast_markov_equivalent
    theirs, other = min(
        timed(lambda: (ancestral(first), ancestral(second)), lambda p: same(*p)) for same in methods
    )
    assert verdict and other
    yield "MAG equivalence: 100 variables", mine, "graphical-models", theirs, "2x"


JOBS = {job.__name__: job for job in (list_dags, list_mags, cpdag, count_dags, pag, equivalence)}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.jobs if name not in JOBS]:
        parser.error(f"unknown job {unknown[0]}; the jobs are {', '.join(JOBS)}")
    gc.freeze()  # or each collection walks all that the peers import
    print("| job | sepsolve, ms | peer | peer, ms | ratio | target |\n|---|---|---|---|---|---|")
    for name in arguments.jobs or JOBS:
        runs = [list(JOBS[name](Random(seed))) for seed in range(1, arguments.seeds + 1)]
        for rows in zip(*runs, strict=True):
            labels, mine, peers, theirs, targets = zip(*rows, strict=True)
            mine, theirs, peer = (
                1000 * geometric_mean(mine),
                1000 * geometric_mean(theirs),
                max(peers, key=peers.count),
            )
            print(
                f"| {labels[0]} | {mine:.2f} | {peer} | {theirs:.2f} | {theirs / mine:.1f}x | {targets[0]} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
