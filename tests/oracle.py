"""Brute force, written from the definitions. It shares no code with sepsolve.

A graph here is some variables and some edges (a, sign, b), with a < b unless the sign is "->".
"""

from collections import defaultdict
from functools import cache
from itertools import chain, combinations, permutations, product

SIGNS = {
    "undirected": ["--"],
    "dag": ["->"],
    "chain": ["->", "--"],
    "mag": ["->", "<->"],
    "admg": ["->", "<->"],
    "directed": ["->"],
    "reciprocal": ["->", "--"],
    "path-diagram": ["->", "<->"],
    "selection-mag": ["->", "<->", "--"],
    "transitive-dag": ["->"],
}


def subsets(items):
    items = list(items)
    return chain.from_iterable(combinations(items, k) for k in range(len(items) + 1))


def closure(start, links):
    seen, todo = set(start), list(start)
    while todo:
        for w in links.get(todo.pop(), ()):
            if w not in seen:
                seen.add(w)
                todo.append(w)
    return seen


def links(edges, signs):
    """For each vertex, those one step before it."""
    before = defaultdict(set)
    for a, sign, b in edges:
        if sign in signs:
            before[b].add(a)
            if sign != "->":
                before[a].add(b)
    return before


def leads(edges, a, b, signs=("->",)):
    """A path of one or more such edges leads from a to b."""
    before = links(edges, signs)
    return a in closure(before[b], before)


def adjacent(edges, a, b):
    return any({u, v} == {a, b} for u, _, v in edges)


def separated(edges, xs, ys, given):
    """Koster's definition: separation in the moral graph of the smallest anterior set.

    Each arc is first replaced by a hidden common cause.
    """
    hidden = [(e, "->", v) for e in edges if e[1] == "<->" for v in e[::2]]
    edges = [e for e in edges if e[1] != "<->"] + hidden
    inside = closure({*xs, *ys, *given}, links(edges, ("->", "--")))
    parents, lines = links(edges, ("->",)), links(edges, ("--",))
    moral = defaultdict(set)
    for v in inside:
        boundary = {p for u in closure({v}, lines) for p in parents[u]}
        for a, b in [*product(boundary, boundary), *((v, u) for u in parents[v] | lines[v])]:
            if a not in given and b not in given:
                moral[a].add(b)
                moral[b].add(a)
    return closure(xs, moral).isdisjoint(ys)


def acyclified(variables, edges):
    """Forré and Mooij: sigma-separation is d-separation in this graph."""
    cycle = {v: {v} | {w for w in variables if leads(edges, v, w) and leads(edges, w, v)} for v in variables}
    arrows = {(a, "->", w) for a, sign, b in edges if sign == "->" and a not in cycle[b] for w in cycle[b]}
    joined = [(v, v) for v in variables] + [(a, b) for a, sign, b in edges if sign == "<->"]
    arcs = {(min(u, w), "<->", max(u, w)) for a, b in joined for u in cycle[a] for w in cycle[b] if u != w}
    return arrows | arcs


def triples(variables):
    """Every (x, y, given) for single variables."""
    for x, y in combinations(variables, 2):
        for given in subsets(v for v in variables if v not in (x, y)):
            yield x, y, given


def model(variables, edges, latent=(), selected=(), separation="d"):
    """The separated triples of the observed variables."""
    if separation == "sigma":
        edges = acyclified(variables, edges)
    observed = sorted(set(variables) - {*latent, *selected})
    return frozenset(
        (x, y, z) for x, y, z in triples(observed) if separated(edges, [x], [y], {*z, *selected})
    )


def model_of(graph, separation="d"):
    return model(graph.variables, graph.edges, graph.latent, graph.selected, separation)


def inseparable(variables, edges, a, b):
    return not any(separated(edges, [a], [b], z) for z in subsets(set(variables) - {a, b}))


def in_class(name, variables, edges):
    if any(sign not in SIGNS[name] for _, sign, _ in edges):
        return False
    arrows = [(a, b) for a, sign, b in edges if sign == "->"]
    if name == "reciprocal":
        return not any(leads(edges, a, b, ["--"]) for a, b in arrows)
    if name not in ("directed", "path-diagram") and any(leads(edges, b, a, ["->", "--"]) for a, b in arrows):
        return False
    if name == "transitive-dag":
        return all((a, b) in arrows for a, b in permutations(variables, 2) if leads(edges, a, b))
    if name in ("mag", "selection-mag"):
        arcs = [pair for a, sign, b in edges if sign == "<->" for pair in ((a, b), (b, a))]
        on_lines = {v for a, sign, b in edges if sign == "--" for v in (a, b)}
        if any(leads(edges, a, b) for a, b in arcs) or any(b in on_lines for _, b in arrows + arcs):
            return False
        apart = [pair for pair in combinations(variables, 2) if not adjacent(edges, *pair)]
        return not any(inseparable(variables, edges, *pair) for pair in apart)
    return True


def edges_between(name, a, b):
    return [
        e for s in SIGNS[name] for e in ([(a, s, b), (b, s, a)] if s == "->" else [(min(a, b), s, max(a, b))])
    ]


def graphs_on(name, variables, pairs):
    """Every graph of the class with edges on these pairs only, as a frozenset of edges."""
    choices = [
        [some for some in subsets(edges_between(name, a, b)) if in_class(name, (a, b), some)]
        for a, b in pairs
    ]
    for picked in product(*choices):
        edges = frozenset(chain.from_iterable(picked))
        if in_class(name, variables, edges):
            yield edges


@cache
def graphs(name, variables):
    return list(graphs_on(name, variables, combinations(variables, 2)))


@cache
def by_model(name, variables, separation="d"):
    """The graphs of the class, grouped by their separations."""
    groups = defaultdict(set)
    for edges in graphs(name, variables):
        groups[model(variables, edges, separation=separation)].add(edges)
    return dict(groups)


def random_edges(name, variables, rng, tries):
    """A graph of the class, grown by keeping each of `tries` random edges if it stays in the class."""
    edges = set()
    for _ in range(tries):
        more = edges | {rng.choice(edges_between(name, *rng.sample(list(variables), 2)))}
        if in_class(name, variables, more):
            edges = more
    return sorted(edges)
