"""Projection, equivalence, PAGs and classes of MAGs, against brute force."""

from itertools import islice, product
from random import Random

import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import Graph, InputError, Models, Pattern
from sepsolve.search import theorem_routes
from sepsolve.search.route import Route
from sepsolve.theorems.mark_changes import Group
from sepsolve.theorems.pag import pag
from sepsolve.theorems.patterns import completed
from sepsolve.theorems.projection import to_mag
from sepsolve.theorems.translation import equivalent_by_theorem

FOUR = tuple("abcd")


def check_class(force, source, graphs):
    models = Models("mag", like=source)
    assert force.listed(models) == graphs, source
    assert models.count() == len(graphs)
    if graphs:
        assert force.marks(pag(source)) == force.shared_marks(graphs), source
        force.check_summary(models.summary(), source.observed, graphs)


def test_every_class_on_four_variables(force):
    for graphs in oracle.by_model("mag", FOUR).values():
        check_class(force, Graph(max(map(sorted, graphs)), FOUR), graphs)


def test_every_pag_on_four_variables(force):
    for graphs in oracle.by_model("selection-mag", FOUR).values():
        marks = force.shared_marks(graphs)
        for edges in graphs:
            assert force.marks(found := pag(Graph(sorted(edges), FOUR))) == marks, edges
        assert frozenset(completed(found).edges) in graphs


def test_equivalence_of_all_mags_on_four_variables_that_share_a_skeleton():
    by_skeleton = {}
    for model, graphs in oracle.by_model("selection-mag", FOUR).items():
        ends = [Graph(pick(map(sorted, graphs)), FOUR) for pick in (min, max)]
        by_skeleton.setdefault(frozenset(t[:2] for t in model), []).extend((model, graph) for graph in ends)
    for group in by_skeleton.values():
        for (one, first), (other, second) in product(group, group):
            assert equivalent_by_theorem(first, second) == (one == other)


def check_projection(force, seed):
    rng = Random(seed)
    size = rng.randint(5, 8)
    hidden = rng.sample("abcdefgh"[:size], size - rng.randint(4, min(size, 6)))
    cut = rng.choice([len(hidden), rng.randint(0, len(hidden))])
    name = rng.choice(["dag", "admg", "admg", "selection-mag"] if size < 7 else ["dag", "admg"])
    graph = force.random_graph(
        name, size, rng, rng.randint(size, 2 * size), latent=hidden[:cut], selected=hidden[cut:]
    )
    mag = to_mag(graph)
    assert len(set(mag.edges)) == len(mag.edges)
    assert oracle.in_class("selection-mag", mag.variables, list(mag.edges)), graph
    assert oracle.model_of(mag) == oracle.model_of(graph), graph
    assert to_mag(mag) == mag


@given(st.integers(0, 10**6))
def test_projection(force, seed):
    check_projection(force, seed)


def check_larger(force, seed, size, most):
    rng = Random(seed)
    while len((mag := to_mag(force.random_graph("admg", size, rng, 2 * size))).edges) > most:
        pass
    graphs = force.equivalents("mag", mag)
    check_class(force, mag, graphs)
    for edges in rng.sample(sorted(map(sorted, graphs)), min(len(graphs), 4)):
        for i, (a, _, b) in enumerate(edges):
            for other in oracle.edges_between("mag", a, b):
                changed = Graph([*edges[:i], other, *edges[i + 1 :]], mag.variables)
                if oracle.in_class("mag", mag.variables, list(changed.edges)):
                    assert equivalent_by_theorem(mag, changed) == (frozenset(changed.edges) in graphs)


@pytest.mark.parametrize(("size", "seed"), [*((5, seed) for seed in range(8)), (6, 0), (6, 1), (7, 0)])
def test_classes_on_more_variables(force, size, seed):
    check_larger(force, seed, size, 7)


def check_against_the_solver(force, seed):
    """Beyond the reach of brute force, where long discriminating paths occur."""
    rng = Random(seed)
    size, name = rng.randint(6, 9), rng.choice(["mag", "mag", "selection-mag"])
    roles = {"latent": "a", "selected": ["b", "c"][: (name != "mag") * 2]}
    graph = force.random_graph(rng.choice(["dag", "admg"]), size, rng, rng.randint(size, 2 * size), **roles)
    models = Models(name, like=graph)
    general = Route(models.problem)
    summary = general.summary(False)
    assert models.summary() == summary, graph
    shown = Pattern("pag", graph.observed, tuple(link for link, _ in summary.picture()))
    assert force.marks(pag(graph)) == force.marks(shown), graph
    assert equivalent_by_theorem(completed(shown), graph)
    if name == "mag" and (count := general.count()) < 5000:
        assert len(force.listed(models)) == count == models.count(), graph


@pytest.mark.parametrize("seed", range(10))
def test_agreement_with_the_solver(force, seed):
    check_against_the_solver(force, seed)


@pytest.mark.slow
def test_many_more(force):
    for seed in range(1500):
        check_projection(force, seed)
    for seed in range(60):
        check_larger(force, seed, 5 + seed % 2, 8)
    for seed in range(300):
        check_against_the_solver(force, seed)


@pytest.mark.parametrize(
    "text",
    [
        "a -> b; a -> e; d -> b; d -> e; a -> c; d -> c; c -> b; c -> e",
        "x -> p; p <-> q; q <-> b; b <-> y; p -> y; q -> y",
        "x -> p; p <-> q; q <-> b; b -> y; p -> y; q -> y",
    ],
)
def test_long_collider_paths(force, text):
    check_class(force, Graph(text), force.equivalents("mag", Graph(text)))


def test_large_groups_go_to_the_solver(monkeypatch):
    models = Models("mag", like="x -> a -> b -> y; x -> b; u -> a; u -> b; a -> z; y -> z")
    count, summary = models.count(), models.summary()
    monkeypatch.setattr(theorem_routes, "ROWS_TO_WALK", 0)
    monkeypatch.setattr(Group, "faces", lambda *_: False)
    assert (models.count(), models.summary()) == (count, summary)
    assert all(graph in models for graph in models.sample(5, seed=1))


def test_a_pag_that_lacks_a_shared_mark_is_not_complete():
    links = ("a", "o", ">", "c"), ("b", "o", ">", "c"), ("c", "o", "o", "d")
    assert completed(Pattern("pag", FOUR, links)) is None


def test_long_graphs_need_no_recursion():
    edges = [(i, "<->" if i % 7 == 3 else "->", i + 1) for i in range(9999)]
    assert len(pag(Graph(edges, latent=range(5, 9990, 70))).links) == 9999 - 143
    assert len(set(islice(Models("mag", like=Graph(edges[:2000])), 100))) == 100


@pytest.mark.parametrize("text", ["a -> b -> a", "a -> b -- c"])
def test_a_mag_needs_an_acyclic_graph(text):
    with pytest.raises(InputError, match="no directed cycle and no arrowhead"):
        to_mag(Graph(text))


@pytest.mark.parametrize("seed", range(10))
def test_a_complete_pag_stands_for_its_class(force, seed):
    graph = force.random_graph("admg", 6, Random(seed), 9, latent="a")
    assert force.listed(Models(like=pag(graph))) == force.listed(Models("mag", like=graph))
