"""Random lines of the problem language, each with its meaning written from the definitions."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from random import Random

import oracle


@dataclass(frozen=True)
class Setting:
    graph_class: str
    observed: tuple
    latent: tuple = ()
    separation: str = "d"

    @property
    def variables(self):
        return self.observed + self.latent

    def header(self):
        lines = [
            f"class {self.graph_class}",
            f"separation {self.separation}",
            "variables " + " ".join(self.observed),
        ]
        return "\n".join(lines + [f"latent {v}" for v in self.latent])


@cache
def model(setting, edges):
    return oracle.model(setting.variables, edges, setting.latent, separation=setting.separation)


def separated(setting, edges, x, y, given):
    return (min(x, y), max(x, y), tuple(sorted(given))) in model(setting, edges)


def independence(setting, rng):
    chosen = rng.sample(setting.observed, rng.randint(2, len(setting.observed)))
    first = rng.choice([1, 1, 1, 2]) if len(chosen) > 2 else 1
    xs, ys, given = chosen[:first], chosen[first : first + 1], chosen[first + 1 :]
    text = f"{', '.join(xs)} _||_ {ys[0]}" + (f" | {', '.join(given)}" if given else "")
    return text, lambda edges: all(separated(setting, edges, x, y, given) for x, y in product(xs, ys))


def atom(setting, rng):
    a, b, *rest = rng.sample(setting.variables, len(setting.variables))
    x, y = sorted(rng.sample(setting.observed, 2))
    edge = rng.choice(oracle.edges_between(setting.graph_class, a, b))
    order, limit = [[a], [b, *rest[:1]], rest[1:2]][: 3 if len(rest) > 1 else 2], rng.randint(0, 5)
    later = [(v, u) for early, late in combinations(order, 2) for u, v in product(early, late)]
    target = rng.choice([a, b, b, b])
    return rng.choice(
        [
            independence(setting, rng),
            independence(setting, rng),
            independence(setting, rng),
            (" ".join(edge), lambda edges: edge in edges),
            (f"{a} adjacent {b}", lambda edges: oracle.adjacent(edges, a, b)),
            (f"{x} inseparable {y}", lambda edges: all(t[:2] != (x, y) for t in model(setting, edges))),
            (f"{a} ~> {target}", lambda edges: oracle.leads(edges, a, target)),
            (
                "tiers " + " < ".join(map(", ".join, order)),
                lambda edges: not any(oracle.leads(edges, v, u, ("->", "--")) for v, u in later),
            ),
            (f"max edges {limit}", lambda edges: len(edges) <= limit),
            (
                f"max parents {limit % 3}",
                lambda edges: (
                    max(Counter(e[2] for e in edges if e[1] == "->").values(), default=0) <= limit % 3
                ),
            ),
        ]
    )


def formula(setting, rng, depth=2):
    """Text, and the test of a set of edges that it means."""
    shape = rng.choice(["atom", "atom", "not", "not", "and", "or"]) if depth else "atom"
    if shape == "atom":
        return atom(setting, rng)
    text, holds = formula(setting, rng, depth - 1)
    if shape == "not":
        return f"not ({text})", lambda edges: not holds(edges)
    other_text, other = formula(setting, rng, depth - 1)
    joined = all if shape == "and" else any
    return f"({text}) {shape} ({other_text})", lambda edges: joined([holds(edges), other(edges)])


@cache
def skeleton(setting, seed, most):
    """Lines that leave few enough pairs open for brute force, and every graph on those pairs."""
    pairs = list(combinations(setting.variables, 2))
    Random(seed).shuffle(pairs)
    states = sum(1 for _ in oracle.graphs_on(setting.graph_class, pairs[0], pairs[:1]))
    kept = max(k for k in range(len(pairs) + 1) if states**k <= most)
    lines = [setting.header(), *(f"not {a} adjacent {b}" for a, b in pairs[kept:])]
    return lines, list(oracle.graphs_on(setting.graph_class, setting.variables, pairs[:kept]))


def random_problem(setting, rng, most=1500):
    """Text, and its graphs."""
    lines, graphs = skeleton(setting, rng.randrange(3), most)
    for _ in range(rng.randint(1, 5)):
        text, holds = formula(setting, rng)
        left = [edges for edges in graphs if holds(edges)]
        if left or rng.random() < 0.15:
            lines, graphs = [*lines, text], left
    return "\n".join(lines), graphs


def random_setting(graph_class, rng):
    sigma = graph_class in ("directed", "path-diagram") and rng.random() < 0.4
    observed = tuple("abcde"[: rng.randint(3, 5)])
    return Setting(graph_class, observed, ("u",) * (rng.random() < 0.25), "sigma" if sigma else "d")
