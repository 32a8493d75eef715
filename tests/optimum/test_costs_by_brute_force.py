"""Soft lines of every form, with hard lines of every form, against brute force."""

from fractions import Fraction
from math import inf
from random import Random
from unittest.mock import patch

import claims
import oracle
import pytest
from hypothesis import given, settings, strategies as st

from sepsolve import Graph, Impossible, Models
from sepsolve.search.optimum import optimiser

WEIGHTS = ["0", "0.1", "0.2", "0.3", "1", "1", "2", "2.5", "7", "1e-30"]
ROUTES = {
    "kernel": {"FEW_LINES": 0, "DENSE": 0},
    "cells": {"FEW_LINES": 99},
    "formula": {"FEW_CELLS": 0},
    "plain": {"FEW_LINES": 99},
}


def soft_lines(setting, rng):
    """Text, weight and meaning."""
    lines = []
    statements_only = rng.random() < 0.5
    for _ in range(rng.randint(1, 12)):
        text, holds = (
            claims.independence(setting, rng) if statements_only else claims.formula(setting, rng, 1)
        )
        if rng.random() < 0.5:
            text, holds = f"not ({text})", lambda edges, holds=holds: not holds(edges)
        lines.append((text, rng.choice(WEIGHTS), holds))
    return lines


def edge_sets(graphs):
    return sorted(sorted(graph.edges) for graph in graphs)


def check(graph_class, seed, route):
    rng = Random(f"soft {graph_class} {seed} {route}")
    with patch.multiple(optimiser, **ROUTES[route]):
        check_problem(graph_class, rng, route == "plain")


def check_problem(graph_class, rng, plain):
    setting = claims.random_setting(graph_class, rng)
    text, graphs = claims.random_problem(setting, rng, most=60 if plain else 300)
    soft = soft_lines(setting, rng)
    text += "".join(f"\n{line} @ {weight}" for line, weight, _ in soft)
    models = Models(plain=plain).where(text)
    if not graphs:
        with pytest.raises(Impossible) as raised:
            models.best()
        assert all(line.weight is None for line in raised.value.conflict.lines)
        assert models.count() == 0 and not models.decide()
        return
    cost = {edges: sum(Fraction(w) for _, w, holds in soft if not holds(edges)) for edges in graphs}
    least = min(cost.values())
    best = models.best(edge_costs=True)
    found = frozenset(best.graph.edges)
    assert best.optimal and best.cost == best.lower_bound == float(least) and cost[found] == least, text
    assert len(best.broken) == sum(not holds(found) for _, _, holds in soft)
    for edge in found:
        without = min((c for edges, c in cost.items() if edge not in edges), default=inf)
        assert best.edge_costs[edge] == float(without - least), text
    slack = rng.choice(["0", "0", "0.3", "2", "100"])
    near = [edges for edges in graphs if cost[edges] <= least + Fraction(slack)]
    check_set(models.within(float(slack)), setting, near, graphs, rng)


def check_set(models, setting, near, graphs, rng):
    assert models.count() == len(near)
    assert edge_sets(models) == sorted(map(sorted, near))
    assert {frozenset(graph.edges) for graph in [models.find(), *models.sample(3, seed=1)]} <= set(near)
    other = rng.choice(graphs)
    assert (Graph(other, setting.variables, setting.latent) in models) == (other in near)
    claim, holds = claims.formula(setting, rng)
    assert models.ask(claim, share=True).share == Fraction(sum(map(holds, near)), len(near))
    summary = models.summary()
    assert set(summary.always) == frozenset.intersection(*near)
    assert {*summary.always, *summary.sometimes} == frozenset.union(*near)
    a, b = setting.variables[:2]
    leads = {oracle.leads(edges, a, b) for edges in near}
    assert summary.ancestors[a, b] == (
        "sometimes" if len(leads) > 1 else "always" if True in leads else "never"
    )
    fewest = min(map(len, near))
    assert edge_sets(models.sparsest()) == sorted(sorted(edges) for edges in near if len(edges) == fewest)
    classes = [claims.model(setting, frozenset(graph.edges)) for graph in models.classes()]
    assert sorted(map(sorted, classes)) == sorted(map(sorted, {claims.model(setting, e) for e in near}))


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
@pytest.mark.parametrize("route", ROUTES)
def test_seeded_problems(graph_class, route):
    for seed in range(2 if route == "kernel" else 1):
        check(graph_class, seed, route)


@settings(max_examples=6)
@given(st.sampled_from(list(oracle.SIGNS)), st.integers(min_value=100), st.sampled_from(list(ROUTES)))
def test_drawn_problems(graph_class, seed, route):
    check(graph_class, seed, route)


@pytest.mark.slow
@pytest.mark.parametrize("graph_class", oracle.SIGNS)
@pytest.mark.parametrize("route", ROUTES)
def test_many_problems(graph_class, route):
    for seed in range(2, 30 if route == "kernel" else 8):
        check(graph_class, seed, route)
