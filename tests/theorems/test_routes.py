"""The theorem routes give the answers of the general route and of plain SAT."""

import os
import subprocess
import sys
from random import Random
from warnings import catch_warnings

import claims
import pytest

from sepsolve import Conflict, Models, ancestor, has_edge, read_graph
from sepsolve.search.route import Route


def check(force, target, source, seed):
    rng = Random(f"{target} {source} {seed}")
    roles = rng.choice([{}, {}, {"latent": "a"}, {"selected": "a"}])
    graph = force.random_graph(source, 4 + len(roles), rng, rng.randint(3, 7), **roles)
    lines = [claims.formula(claims.Setting(target, graph.observed), rng)[0] for _ in range(rng.randint(0, 1))]
    models, plain = (Models(target, like=graph, plain=flag).where(*lines) for flag in (False, True))
    general, graphs = Route(models.problem), force.listed(plain)
    assert force.listed(models) == graphs, (graph, lines)
    assert models.count() == general.count() == len(graphs)
    if graphs:
        assert models.summary() == general.summary(False) == plain.summary()
        assert frozenset(models.find().edges) in graphs
    else:
        assert isinstance(models.decide(), Conflict)


@pytest.mark.parametrize("source", ["dag", "undirected", "chain", "admg", "selection-mag"])
@pytest.mark.parametrize("target", ["dag", "chain", "mag", "selection-mag"])
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_routes_agree(force, target, source, seeds):
    for seed in seeds:
        check(force, target, source, seed)


def run(*arguments, **environment):
    command = [sys.executable, "-m", "sepsolve", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize(
    ("name", "words"), [("dag", "clique-picking"), ("chain", "Frydenberg"), ("mag", "PAG")]
)
def test_verbose_names_the_route(name, words):
    assert words in run("count", "--class", name, "--like", "a -> b -> c", "--verbose").stderr


@pytest.mark.parametrize("command", [["list"], ["sample", "-n", "20", "--seed", "1"]])
@pytest.mark.parametrize("extra", [["--where", "a -> b or d ~> f"], ["--class", "mag"]])
def test_output_does_not_depend_on_hashing(command, extra):
    like = "a -> b -> c -> d -> e -> f; a -> c; b -> d; c -> e; f -> g <- h"
    first, second = (run(*command, *extra, "--like", like, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second != ""


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "asia": 6,
        "sachs": 336,
        "child": 24,
        "insurance": 41,
        "alarm": 16,
        "hailfinder": 18,
        "hepar2": 96,
    }.items(),
)
def test_published_class_sizes(corpus, name, count):
    models = Models("dag", like=read_graph(corpus / "bif" / f"{name}.bif"))
    assert models.count() == len(set(models)) == count


@pytest.mark.parametrize("name", ["diabetes", "link", "munin", "pathfinder"])
def test_knowledge_splits_a_large_class(corpus, name):
    with catch_warnings(action="ignore"):
        models = Models("dag", like=read_graph(corpus / "edgelist" / f"{name}.csv"))
    summary, rng = models.summary(), Random(1)
    arrows, pairs = rng.sample(summary.sometimes, 2), rng.sample(summary.ancestors.sometimes, 2)
    claim = (has_edge(*arrows[0]) | ancestor(*pairs[0])) & (has_edge(*arrows[1]) | ~ancestor(*pairs[1]))
    assert models.where(claim).count() + models.where(~claim).count() == models.count()
    assert all(claim.holds(graph) for graph in models.where(claim).sample(5, seed=1))
