"""Problems that mix every atom, against brute force."""

from fractions import Fraction
from itertools import product
from random import Random

import claims
import oracle
import pytest
from hypothesis import given, settings, strategies as st

from sepsolve import Impossible, Models


def edge_sets(graphs):
    return sorted(sorted(graph.edges) for graph in graphs)


def verdict(graphs, holds):
    found = {bool(holds(edges)) for edges in graphs}
    return "sometimes" if len(found) > 1 else "always" if True in found else "never"


def check(graph_class, seed, plain=False):
    rng = Random(f"{graph_class} {seed}")
    setting = claims.random_setting(graph_class, rng)
    text, graphs = claims.random_problem(setting, rng, most=100 if plain else 600)
    models = Models(plain=plain).where(text)
    assert models.count() == len(graphs), text
    assert edge_sets(models) == sorted(map(sorted, graphs)), text
    claim, holds = claims.formula(setting, rng)
    answer = models.ask(claim, share=True)
    if not graphs:
        assert answer.answer == "impossible"
        check_conflict(models, text)
        return
    assert answer.answer == verdict(graphs, holds), (text, claim)
    assert answer.share == Fraction(sum(map(holds, graphs)), len(graphs))
    for graph, expected in ((answer.example, True), (answer.counterexample, False)):
        if graph:
            assert frozenset(graph.edges) in graphs and graph in models
            assert holds(frozenset(graph.edges)) == expected
    check_summary(models.summary(), setting, graphs)
    fewest = min(map(len, graphs))
    assert edge_sets(models.sparsest()) == sorted(sorted(edges) for edges in graphs if len(edges) == fewest)
    classes = [claims.model(setting, frozenset(graph.edges)) for graph in models.classes()]
    assert sorted(map(sorted, classes)) == sorted(map(sorted, {claims.model(setting, e) for e in graphs}))


def check_summary(summary, setting, graphs):
    for a, b in product(setting.variables, repeat=2):
        assert summary.ancestors[a, b] == verdict(graphs, lambda edges: oracle.leads(edges, a, b))
        if a == b:
            continue
        for edge in oracle.edges_between("selection-mag", a, b):
            assert summary.edges[edge] == verdict(graphs, lambda edges: edge in edges)
        pair = min(a, b), max(a, b)
        assert summary.adjacent[pair] == verdict(graphs, lambda edges: oracle.adjacent(edges, a, b))
        heads, tails = {(a, "->", b), (pair[0], "<->", pair[1])}, {(b, "->", a), (pair[0], "--", pair[1])}
        assert summary.marks[a, ">", b] == verdict(graphs, lambda edges: edges & heads)
        assert summary.marks[a, "-", b] == verdict(graphs, lambda edges: edges & tails)


def check_conflict(models, text):
    with pytest.raises(Impossible) as raised:
        models.summary()
    conflict = raised.value.conflict
    header, lines = conflict.problem.header(), [str(line) for line in conflict.lines]
    assert Models(plain=True).where(str(conflict)).find() is None
    for line in conflict.lines:
        assert (
            Models().where("\n".join([*header, text.splitlines()[line.number - 1]])).problem.lines[0].formula
            == line.formula
        )
    for dropped in range(len(lines)):
        assert Models().where("\n".join(header + lines[:dropped] + lines[dropped + 1 :])).find()


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
@pytest.mark.parametrize("plain", [False, True])
def test_seeded_problems(graph_class, plain):
    for seed in range(4 if plain else 12):
        check(graph_class, seed, plain)


@settings(max_examples=25)
@given(st.sampled_from(list(oracle.SIGNS)), st.integers(min_value=100))
def test_drawn_problems(graph_class, seed):
    check(graph_class, seed)


@pytest.mark.slow
@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_many_problems(graph_class):
    for seed in range(12, 150):
        check(graph_class, seed, plain=seed % 5 == 0)
