import shutil
import subprocess
from dataclasses import astuple
from random import Random

import numpy as np
import oracle
import pytest

from sepsolve import Graph, InputError, Models, equivalent
from sepsolve.data import OwnTest, fit, greedy, load
from sepsolve.data.fitting import score
from sepsolve.data.likelihood import Likelihood
from sepsolve.data.matrices import parse_matrix

MATRIX = """200
a b c d e
2.0
0.6 1.5
0.5 0.7 1.2
0.1 0.4 0.5 3.0
0.3 0.2 0.45 0.9 0.8
"""
DATA = load(parse_matrix(MATRIX))
# From lavaan 0.7-2, as `lavaan_fit` runs it: chi-square, degrees of freedom, p and BIC.
REFERENCE = {
    "a -> b -> c -> d -> e": (51.821534, 6.0, 0.0, 3125.969673),
    "a -> b <-> c <- d; c -> e": (108.620824, 6.0, 0.0, 3182.768964),
    "a <-> b <-> c <-> d <-> e <-> a": (63.528837, 5.0, 0.0, 3142.975293),
    "a -> b -> c -> d -> e; b <-> d; c <-> e": (16.412966, 4.0, 0.002512, 3101.15774),
    "a -> b -> c -> e <- d; b <-> c": (26.825838, 5.0, 6.2e-05, 3106.272295),
}


def lavaan_fit(graphs):
    script = [
        "suppressMessages(library(lavaan))",
        f"S <- lav_getcov('{MATRIX.split('e', 1)[1]}', names=letters[1:5])",
    ]
    for graph in graphs:
        terms = [f"{b} {'~' if kind == '->' else '~~'} {a}" for a, kind, b in graph.edges]
        model = "; ".join([*terms, *(f"{v} ~~ {v}" for v in "abcde")])
        fitted = f"lavaan('{model}', sample.cov=S, sample.nobs=200, fixed.x=FALSE, representation='RAM')"
        script.append(
            f"cat(sprintf('%.6f', fitMeasures({fitted}, c('chisq', 'df', 'pvalue', 'bic'))), '\\n')"
        )
    done = subprocess.run(
        ["Rscript", "-"], input="\n".join(script), capture_output=True, text=True, check=True
    )
    return [tuple(map(float, line.split())) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("text", REFERENCE)
def test_reference_values(text):
    assert astuple(fit(text, DATA).score)[:4] == pytest.approx(REFERENCE[text], abs=1e-4)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_against_lavaan():
    if subprocess.run(["Rscript", "-e", "library(lavaan)"], capture_output=True).returncode:
        pytest.skip("needs lavaan")
    rng = Random(0)
    drawn = [Graph(oracle.random_edges(name, "abcde", rng, 8), list("abcde")) for name in ["dag", "mag"] * 15]
    graphs = [*map(Graph, REFERENCE), *drawn]
    for graph, expected in zip(graphs, lavaan_fit(graphs), strict=True):
        assert astuple(fit(graph, DATA).score)[:4] == pytest.approx(expected, abs=1e-4), graph


def test_equivalent_mags_fit_alike():
    scores = [
        astuple(fit(graph, DATA).score) for graph in Models("mag", like="a -> b -> c -> d <- e; b -> d")
    ]
    assert len(scores) > 5
    assert scores == [pytest.approx(scores[0])] * len(scores)


@pytest.mark.parametrize(
    ("graph", "same"),
    [
        ("a -> b; a <-> b; variables a, b, c", "a -> b; variables a, b, c"),
        ("a -> b -> c; b <-> c", "a -> b -> c <- a"),
        ("a -> b -> c; a <-> b", "a -> b -> c"),
    ],
)
def test_degrees_of_freedom_count_only_what_is_identified(graph, same):
    assert astuple(fit(graph, DATA).score) == pytest.approx(astuple(fit(same, DATA).score), abs=1e-6)


def test_a_constraint_that_is_no_independence_counts():
    found = fit("a -> b -> c -> d; a -> c; b <-> d", DATA)
    assert (found.tests, found.score.df) == ((), 1)


def test_holm():
    p = {"ab": 0.01, "ac": 0.04, "bc": 0.03}
    tests = fit(Graph(variables=list("abc")), OwnTest(list("abc"), lambda x, y, _: p[x + y])).tests
    assert [test.holm for test in tests] == pytest.approx([0.03, 0.06, 0.06])


@pytest.mark.parametrize(
    ("graph", "why"), [("a -> b -> c -> d -> a", "class dag"), ("latent u; a -> b <- u -> c", "latent")]
)
def test_other_graphs_get_tests_but_no_score(graph, why):
    found = fit(graph, DATA)
    assert found.tests
    assert found.score is None
    assert why in found.no_score


def test_a_variable_without_a_column_is_named():
    with pytest.raises(InputError, match="unknown column 'z'"):
        fit("a -> z", DATA)


@pytest.mark.parametrize("knowledge", ["", "tiers d < a, b", "a -> d"])
@pytest.mark.parametrize("name", ["dag", "mag"])
def test_the_ranking_on_four_variables_is_that_of_brute_force(name, knowledge):
    data = load(parse_matrix(MATRIX), columns=list("abcd"))
    obeys = {
        "": lambda edges: True,
        "tiers d < a, b": lambda edges: not any(oracle.leads(edges, v, "d") for v in "ab"),
        "a -> d": lambda edges: ("a", "->", "d") in edges,
    }[knowledge]
    classes = [
        min(map(sorted, some))
        for some in oracle.by_model(name, tuple("abcd")).values()
        if any(map(obeys, some))
    ]
    likelihood = Likelihood(data, data.variables)
    bics = sorted(score(Graph(edges, data.variables), likelihood).bic for edges in classes)
    ranking = greedy(data, name, knowledge, top=3)
    assert [found.score.bic for found in ranking] == pytest.approx(bics[:3])
    for found in ranking:
        assert oracle.in_class(name, "abcd", found.graph.edges)
        assert obeys(found.graph.edges)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dag", "a -> c <- b; c -> d -> e -> f; b -> e; g -> f"),
        ("mag", "a -> b <-> c <- d; c -> e -> f <-> g"),
    ],
)
def test_much_data_lead_to_the_true_class(name, text):
    truth, random = Graph(text), np.random.default_rng(0)
    columns = {v: random.normal(size=5000) for v in truth.variables}
    for a, kind, b in sorted(truth.edges, key=lambda e: (e[1] == "->", e[2])):
        cause = columns[a] if kind == "->" else random.normal(size=5000)
        columns[b] += 0.7 * cause
        columns[a] += 0.7 * cause * (kind == "<->")
    ranking = greedy(columns, name, top=3)
    assert equivalent(ranking[0].graph, truth)
    assert not equivalent(ranking[1].graph, ranking[2].graph)
