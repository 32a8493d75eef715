from itertools import combinations
from random import Random

import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import Graph, Impossible, InputError, LimitReached, Models, Note, equivalent, in_class
from sepsolve.data import OwnTest, discover
from sepsolve.graphs.pattern import sign
from sepsolve.theorems.cpdag import cpdag
from sepsolve.theorems.pag import pag


def perfect(graph):
    return OwnTest(graph.observed, graph.separated)


def links(pattern):
    return {(a, sign(m, n), b) if a < b else (b, sign(n, m), a) for a, m, n, b in pattern.links}


def sparse(rng, size, arrows, confounders=0):
    variables = [f"v{i}" for i in range(size)]
    pairs = list(combinations(rng.sample(variables, size), 2))
    edges = [(a, "->", b) for a, b in rng.sample(pairs, arrows)]
    edges += [(a, "<->", b) for a, b in rng.sample(pairs, confounders)]
    return Graph(edges, variables)


@pytest.mark.parametrize("name", ["dag", "mag"])
def test_an_oracle_gives_the_marks_that_brute_force_finds_shared(name):
    variables = tuple("abcde")
    rng = Random(name)
    for _ in range(4):
        edges = oracle.random_edges(name, variables, rng, 6)
        model = oracle.model(variables, edges)
        candidates = oracle.graphs_on(name, variables, [(a, b) for a, _, b in edges])
        full = (some for some in candidates if len(some) == len(edges))
        members = {some for some in full if oracle.model(variables, some) == model}
        test = OwnTest(variables, lambda x, y, z: oracle.separated(edges, [x], [y], set(z)))
        found = discover(test, name)
        assert {frozenset(graph.edges) for graph in found.models} == members
        for a, at_a, at_b, b in found.pattern.links:
            for here, mark, there in ((a, at_a, b), (b, at_b, a)):
                tails = {(here, "->", there) in member for member in members}
                assert tails == {"-": {True}, ">": {False}, "o": {True, False}}[mark]


@given(st.integers(0, 10**6), st.integers(6, 9))
def test_an_oracle_gives_the_pag_where_much_is_confounded(seed, size):
    truth = sparse(Random(seed), size, size, size - 2)
    found = discover(perfect(truth), "mag")
    assert links(found.pattern) == links(pag(truth))
    assert found.overruled == 0


def test_a_separator_may_need_a_variable_adjacent_to_neither_end():
    truth = Graph("x <-> u; y <-> v; u -> y; v -> x; z -> u; z -> v")
    assert not any(truth.separated("x", "y", z) for z in oracle.subsets("uv"))
    assert links(discover(perfect(truth), "mag").pattern) == links(pag(truth))


@pytest.mark.parametrize("middle", ["b <-> c <-> y; q <-> b", "b <-> c -> y; q <-> b"])
def test_discriminating_paths_are_read(middle):
    truth = Graph(f"x -> q -> y; b -> y; {middle}")
    assert links(discover(perfect(truth), "mag").pattern) == links(pag(truth))


@pytest.mark.parametrize(
    ("size", "seed"), [(30, 0), *(pytest.param(100, seed, marks=pytest.mark.slow) for seed in range(5))]
)
def test_an_oracle_gives_the_pattern_and_the_pag_of_many_sparse_variables(size, seed):
    dag, confounded = sparse(Random(seed), size, size), sparse(Random(seed), size, size, size // 5)
    assert links(discover(perfect(dag)).pattern) == links(cpdag(dag))
    assert links(discover(perfect(confounded), "mag").pattern) == links(pag(confounded))


KNOWLEDGE = {
    "tiers a, b < c, d < e": lambda e: (
        not any(
            oracle.leads(e, late, early) for early, late in ["ac", "ad", "ae", "bc", "bd", "be", "ce", "de"]
        )
    ),
    "f -> a; not b adjacent c": lambda e: ("f", "->", "a") in e and not oracle.adjacent(e, "b", "c"),
    "a ~> f; not a adjacent f": lambda e: oracle.leads(e, "a", "f") and not oracle.adjacent(e, "a", "f"),
    "max edges 4; a -> b or c -> d": lambda e: len(e) <= 4 and {("a", "->", "b"), ("c", "->", "d")} & set(e),
    "a _||_ b; not a _||_ b | c": lambda e: (
        oracle.separated(e, "a", "b", set()) and not oracle.separated(e, "a", "b", {"c"})
    ),
}


@given(st.integers(0, 10**6), st.sampled_from(["dag", "mag"]), st.sampled_from(list(KNOWLEDGE)))
def test_random_answers_still_give_a_legal_graph_that_obeys_the_knowledge(seed, name, knowledge):
    noise = OwnTest(tuple("abcdef"), lambda *test: Random(f"{seed}{test}").random() ** (4 + seed % 40))
    found = discover(noise, name, knowledge)
    assert oracle.in_class(name, "abcdef", found.graph.edges)
    assert KNOWLEDGE[knowledge](found.graph.edges)
    assert found.graph in found.models


def test_contradictory_colliders_are_counted_and_leave_a_dag():
    truth = Graph("a -> b <-> c <- d")
    found = discover(perfect(truth))
    assert found.overruled == 1
    assert in_class(found.graph, "dag")
    assert len(found.graph.edges) == 3


def test_true_knowledge_narrows_the_pattern():
    truth = Graph("a -> b -> c -> d")
    found = discover(perfect(truth), "dag", "tiers b < c")
    assert links(found.pattern) == {("a", "o-o", "b"), ("b", "->", "c"), ("c", "->", "d")}
    assert equivalent(found.graph, truth)
    assert set(found.models) == set(Models(like=truth).where("tiers b < c"))


def test_knowledge_that_clashes_is_named():
    with pytest.raises(Impossible) as raised:
        discover(perfect(Graph("a -> b -> c")), "dag", "a -> b; b ~> a; max parents 2")
    assert sorted(map(str, raised.value.conflict.lines)) == ["a -> b", "b ~> a"]


def test_a_test_that_cannot_be_made_keeps_the_edge():
    with pytest.warns(Note, match="remove no edge"):
        assert len(discover(OwnTest(["a", "b"], lambda *_: None)).graph.edges) == 1


def test_max_given_bounds_every_test():
    sizes = set()
    discover(OwnTest(list("abcde"), lambda x, y, z: sizes.add(len(z)) or 0), "mag", max_given=1)
    assert sizes == {0, 1}


def test_the_time_limit_holds():
    with pytest.raises(LimitReached):
        discover(OwnTest(range(40), lambda *_: 0), timeout=0.05)


@pytest.mark.parametrize(
    ("name", "knowledge", "cause"),
    [
        ("directed", "", "dag and mag"),
        ("dag", "a -> b @ 2", "soft"),
        ("dag", "latent u", "latent"),
        ("dag", "a -> bb", "did you mean 'b'"),
        ("dag", "variables z", "unknown variable 'z'"),
    ],
)
def test_what_the_search_cannot_take_is_refused(name, knowledge, cause):
    with pytest.raises(InputError, match=cause):
        discover(perfect(Graph("a -> b")), name, knowledge)
