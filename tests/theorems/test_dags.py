"""Classes of DAGs, with and without knowledge, against brute force."""

from collections import Counter
from itertools import combinations, islice, pairwise, product
from math import factorial, sqrt
from random import Random

import claims
import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import Graph, InputError, LimitReached, Models, Pattern
from sepsolve.search.members import member_of
from sepsolve.theorems import knowledge
from sepsolve.theorems.cpdag import cpdag


def route_name(models):
    with models.route() as route:
        return route.name


def check(force, models, graphs):
    assert "clique-picking" in route_name(models)
    assert models.count() == len(graphs)
    assert force.listed(models) == graphs
    if graphs:
        assert {frozenset(graph.edges) for graph in [models.find(), *models.sample(10, seed=1)]} <= graphs
        force.check_summary(models.summary(), models.variables, graphs)
    else:
        assert models.find() is None


def test_every_class_on_four_variables(force):
    for graphs in oracle.by_model("dag", tuple("abcd")).values():
        for edges in graphs:
            assert force.marks(cpdag(Graph(sorted(edges), list("abcd")))) == force.shared_marks(graphs)
        check(force, Models("dag", like=Graph(min(map(sorted, graphs)), list("abcd"))), graphs)


def some_knowledge(dag, rng):
    """Mostly arrows and ancestry, as these are what varies within a class."""
    a, _, b = rng.choice(dag.edges)
    a, b = rng.sample([a, b], 2)
    x, y = rng.sample(dag.variables, 2)
    shape = rng.random()
    if shape < 0.4:
        return f"{a} -> {b}", lambda edges: (a, "->", b) in edges
    if shape < 0.5:
        return f"{x} ~> {y}", lambda edges: oracle.leads(edges, x, y)
    if shape < 0.75:
        (one, first), (other, second) = some_knowledge(dag, rng), some_knowledge(dag, rng)
        return f"({one}) or ({other})", lambda edges: first(edges) or second(edges)
    return claims.formula(claims.Setting("dag", tuple(sorted(dag.variables))), rng)


def check_with_knowledge(force, seed, size):
    rng = Random(seed)
    dag = (
        force.chordal_dag(size, rng) if rng.random() < 0.7 else force.random_graph("dag", size, rng, 3 * size)
    )
    graphs, models = force.equivalents("dag", dag), Models("dag", like=dag)
    assert force.marks(cpdag(dag)) == force.shared_marks(graphs)
    check(force, models, graphs)
    for _ in range(4):
        text, holds = some_knowledge(dag, rng)
        left = {edges for edges in graphs if holds(edges)}
        answer = models.ask(text)
        assert frozenset(answer.example.edges) in left if left else answer.example is None
        check(force, models.where(text), left)
        if left:
            models, graphs = models.where(text), left


@given(st.integers(0, 10**6))
def test_knowledge_on_five_variables(force, seed):
    check_with_knowledge(force, seed, 5)


@pytest.mark.parametrize(("size", "seed"), [*((6, seed) for seed in range(6)), (7, 0)])
def test_knowledge_on_more_variables(force, size, seed):
    check_with_knowledge(force, seed, size)


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6, 7])
def test_much_knowledge(force, size):
    for seed in range({5: 1000, 6: 200, 7: 25}[size]):
        check_with_knowledge(force, seed, size)


@pytest.mark.parametrize("seed", range(30))
def test_counting_agrees_with_listing_on_deep_clique_trees(force, seed):
    rng = Random(seed)
    dag = force.chordal_dag(13, rng, keep=0.6)
    whole = force.listed(Models("dag", like=dag))
    assert Models("dag", like=dag).count() == len(whole)
    required = rng.sample(rng.choice(sorted(map(sorted, whole))), 3)
    models = Models("dag", like=dag).where(*map(" ".join, required))
    left = {edges for edges in whole if edges.issuperset(required)}
    assert force.listed(models) == left
    assert models.count() == len(left)
    assert {frozenset(graph.edges) for graph in models.sample(30, seed)} <= left


@pytest.mark.parametrize("name", ["dag", "mag"])
@pytest.mark.parametrize("seed", range(8))
def test_sampling_is_uniform(force, name, seed):
    rng = Random(seed)
    dag = force.chordal_dag(7 if name == "dag" else 4, rng, keep=0.7)
    models = Models(name, like=dag)
    if name == "dag" and seed % 2:
        one, two, three = map(" ".join, rng.sample(dag.edges, 3))
        models = models.where(one, f"{two} or {three}")
    graphs = force.listed(models)
    seen = Counter(frozenset(graph.edges) for graph in models.sample(30 * len(graphs), seed))
    assert set(seen) == graphs
    chi_square, freedom = sum((count - 30) ** 2 / 30 for count in seen.values()), len(graphs) - 1
    assert chi_square < freedom * (1 - 2 / (9 * freedom) + 3.7 * sqrt(2 / (9 * freedom))) ** 3  # p = 0.0001


def extensions(variables, arrows, lines):
    def colliders(pairs):
        near = [set(pair) for pair in (*arrows, *lines)]
        return {
            (a, c, b) for (a, b), (c, d) in product(pairs, pairs) if b == d and a < c and {a, c} not in near
        }

    for turned in product(*([(a, b), (b, a)] for a, b in lines)):
        edges = frozenset((a, "->", b) for a, b in (*arrows, *turned))
        if oracle.in_class("dag", variables, edges) and colliders([*arrows, *turned]) == colliders(arrows):
            yield edges


def pdag(variables, arrows, lines):
    links = [*((a, "-", ">", b) for a, b in arrows), *((a, "o", "o", b) for a, b in lines)]
    return Pattern("pdag", tuple(variables), tuple(links))


def check_pattern(variables, states):
    pairs = list(zip(combinations(variables, 2), states, strict=True))
    arrows = [pair[::state] for pair, state in pairs if state in (1, -1)]
    lines = [pair for pair, state in pairs if state == 2]
    graphs = set(extensions(variables, arrows, lines))
    if graphs:
        assert frozenset(member_of(pdag(variables, arrows, lines)).edges) in graphs
        return pdag(variables, arrows, lines), graphs
    with pytest.raises(InputError) as refusal:
        member_of(pdag(variables, arrows, lines))
    clash = Graph(refusal.value.cause.split("these clash: ")[1]).edges
    kept = [[(a, b) for a, kind, b in clash if kind == sign] for sign in ("->", "--")]
    assert set(kept[0]) <= set(arrows) and set(kept[1]) <= set(lines)
    assert not list(extensions(variables, *kept))
    return None


def test_every_pattern_on_four_variables():
    found = [check_pattern("abcd", states) for states in product([0, 1, -1, 2], repeat=6)]
    assert any(found) and not all(found)


def test_patterns_on_more_variables(force):
    rng = Random(1)
    for variables in ["abcde"] * 100 + ["abcdef"] * 50:
        states = [rng.choice([0, 0, 1, -1, 2, 2]) for _ in combinations(variables, 2)]
        if found := check_pattern(variables, states):
            check(force, Models(like=found[0]), found[1])


def test_a_clash_in_a_large_pattern_is_small():
    path = list(pairwise(f"v{i}" for i in range(3000)))
    square = [("v2999", "a"), ("a", "b"), ("b", "c"), ("c", "v2999")]
    with pytest.raises(InputError, match=r"clash: (\w+ -> \w+(; |$)){4}$"):
        member_of(pdag([f"v{i}" for i in range(3000)] + list("abc"), path + square, []))


def test_cliques_are_counted_without_listing():
    names = [f"v{i}" for i in range(60)]
    models = Models("dag", like=Graph([(a, "->", b) for a, b in combinations(names, 2)]))
    assert models.count() == factorial(60)
    assert models.where("v1 -> v2; v3 ~> v4 or v5 -> v6").count() == factorial(60) * 3 // 8
    assert models.where(f"tiers {', '.join(names[:25])} < {', '.join(names[25:50])}").count() == (
        factorial(60) // factorial(50) * factorial(25) ** 2
    )
    assert len(set(islice(models, 1000))) == 1000
    with pytest.raises(LimitReached):
        sum(1 for _ in Models("dag", like=models.find(), timeout=0.05))


def test_long_paths_need_no_recursion():
    path = Graph([(i, "->", i + 1) for i in range(9999)])
    assert {link[1:3] for link in cpdag(path).links} == {("o", "o")}
    dags = knowledge.DagClass.of(path)
    assert dags.where([]).count == 10000
    narrowed = dags.where([Models("dag", variables=[0, 9999, 20]).claim("20 ~> 9999")])
    assert narrowed.count == 21
    assert len(dags.where([]).sample(Random(1))) == len(next(dags.where([]).runs())[0]) == 9999


def test_too_many_cases_go_to_the_solver(monkeypatch):
    models = Models("dag", like="a -> b -> c -> d; a -> c").where("a -> b or c -> d")
    count = models.count()
    monkeypatch.setattr(knowledge, "WORK", 0)
    assert "clique-picking" not in route_name(models)
    assert models.count() == count


@pytest.mark.parametrize("text", ["a -> b -> c -> a", "a <-> b", "a -- b", "latent u; u -> a; u -> b"])
def test_a_cpdag_needs_a_dag(text):
    with pytest.raises(InputError, match="needs a DAG"):
        cpdag(Graph(text))
