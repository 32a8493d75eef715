"""Seeded random problems against brute force, and identities that must hold at sizes past it.

python tests/soak.py PROBLEMS [FIRST_SEED]
"""

import re
import sys
from collections import Counter
from random import Random

import claims
import oracle

from sepsolve import Graph, Models

CLASSES = list(oracle.SIGNS)
LARGE_EVERY = 100  # one problem in so many comes with a large one


def verdict(graphs, holds):
    found = {bool(holds(edges)) for edges in graphs}
    return {2: "sometimes", 1: "always" if True in found else "never", 0: "impossible"}[len(found)]


def against_brute_force(seed):
    """One question about one problem. Says what kind it was."""
    rng = Random(seed)
    setting = claims.random_setting(rng.choice(CLASSES), rng)
    text, graphs = claims.random_problem(setting, rng, most=300)
    like, closing, kind = None, "", rng.choice(["lines", "lines", "like", "only"]) if graphs else "lines"
    if kind != "lines":
        chosen = rng.choice(graphs)
        model = claims.model(setting, chosen)
        graphs = [edges for edges in graphs if claims.model(setting, edges) == model]
        if kind == "like":
            like = Graph(sorted(chosen), setting.variables, setting.latent)
        else:
            closing = "\n".join([*(f"{x} _||_ {y} | {' '.join(z)}" for x, y, z in sorted(model)), "only"])
    plain = len(graphs) < 40 and rng.random() < 0.15
    models = Models(like=like, plain=plain).where(text, closing)
    question = rng.choice(["count", "list", "find", "ask", "summary"] if graphs else ["count", "find"])
    if question == "count":
        assert models.count() == len(graphs)
    elif question == "list":
        assert Counter(frozenset(graph.edges) for graph in models) == Counter(graphs)
    elif question == "find":
        found = models.decide()
        assert frozenset(found.edges) in graphs if found else not graphs and not Models().where(str(found))
    elif question == "ask":
        claim, holds = claims.formula(setting, rng)
        assert models.ask(claim).answer == verdict(graphs, holds)
    else:
        summary, (a, b) = models.summary(), rng.sample(setting.variables, 2)
        assert set(summary.always) == frozenset.intersection(*graphs)
        assert {*summary.always, *summary.sometimes} == frozenset.union(*graphs)
        assert summary.ancestors[a, b] == verdict(graphs, lambda edges: oracle.leads(edges, a, b))
    return [setting.graph_class, f"{setting.separation}-separation", kind, question, *["plain"] * plain]


def identities(seed):
    """Relabelling and reordering change no count, and a claim and its denial share the graphs out."""
    rng = Random(seed)
    graph_class, variables = rng.choice(CLASSES), tuple(f"v{i}" for i in range(rng.randint(8, 12)))
    sigma = graph_class in ("directed", "path-diagram") and rng.random() < 0.4
    setting = claims.Setting(graph_class, variables, (), "sigma" if sigma else "d")
    source = Graph(oracle.random_edges(graph_class, variables, rng, len(variables) - 1), variables)
    lines = setting.header().splitlines()
    if by_statements := rng.random() < 0.5:
        lines += [
            f"not {a} adjacent {b}"
            for a in variables
            for b in variables
            if a < b and not oracle.adjacent(source.edges, a, b)
        ]
    for _ in range(10 if by_statements else 2):
        text, _ = claims.formula(setting, rng, 1)
        lines.append(
            text
            if Models().where(setting.header()).claim(text).holds(source, setting.separation)
            else f"not ({text})"
        )

    def count(lines, rename=str):
        return (
            Models(like=None if by_statements else rename(str(source)))
            .where(rename("\n".join(lines)))
            .count()
        )

    total, other = count(lines), dict(zip(variables, rng.sample(variables, len(variables)), strict=True))
    claim, _ = claims.formula(setting, rng)
    assert total > 0
    assert (
        count(rng.sample(lines, len(lines)), lambda text: re.sub(r"v\d+", lambda m: other[m[0]], text))
        == total
    )
    assert count([*lines, claim]) + count([*lines, f"not ({claim})"]) == total
    return ["identities"]


def soak(problems, first=0):
    kinds = Counter()
    for seed in range(first, first + problems):
        for check in [against_brute_force, *[identities] * (seed % LARGE_EVERY == 0)]:
            try:
                kinds.update(check(seed))
            except Exception as fault:
                raise AssertionError(f"{check.__name__}({seed}) failed") from fault
    return kinds


if __name__ == "__main__":
    print("no fault:", dict(sorted(soak(*map(int, sys.argv[1:])).items())))
