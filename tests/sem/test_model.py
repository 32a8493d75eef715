from fractions import Fraction
from random import Random

import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from sem import plain

from sepsolve import Graph, InputError, sem
from sepsolve.sem import Covariance, LinearModel


def random_model(rng, size, graph_class="path-diagram", hidden=True):
    graph = Graph(*plain.random_diagram(rng, size, graph_class, hidden))
    values = plain.generic_values(graph, rng)
    return LinearModel(graph, values), plain.given(plain.covariance(graph.variables, values), graph.selected)


@pytest.mark.parametrize("seed", range(40))
def test_a_partial_correlation_vanishes_exactly_where_the_graph_separates(seed):
    model, sigma = random_model(Random(seed), 5 + seed % 2)
    matrix, separations = model.covariance(), oracle.model_of(model.graph)
    assert all(matrix[a, b] == sigma[a, b] for a in matrix.variables for b in matrix.variables)
    for x, y, z in oracle.triples(sorted(matrix.variables)):
        assert (matrix.partial_covariance(x, y, z) == 0) == ((x, y, z) in separations)


@given(st.randoms(use_true_random=True), st.integers(0, 99))
def test_models_survive_their_text(rng, seed):
    model = LinearModel(Graph(*plain.random_diagram(rng, 5)), fill="random", seed=seed)
    again = LinearModel(str(model))
    assert (again.graph, again.values) == (model.graph, model.values)
    assert all(model.values.values())


@pytest.mark.parametrize("seed", range(30))
def test_treks_add_up_to_the_covariance(seed):
    model, sigma = random_model(Random(seed), 6, "admg", hidden=False)
    for x, y in ["ab", "cd", "fe"]:
        treks = list(model.treks(x, y))
        assert sum(trek.value for trek in treks) == sigma[x, y]
        assert len({trek.walk for trek in treks}) == len(treks)


def test_treks_wander_down_no_dead_ends():
    ladder = [(f"{a}{i}", "->", f"{b}{i + 1}") for i in range(40) for a in "pq" for b in "pq"]
    model = LinearModel(Graph([*ladder, ("p40", "->", "x"), ("x", "->", "y")]), fill=1)
    assert [str(trek.walk) for trek in model.treks("x", "y")] == ["x -> y"]


@pytest.mark.parametrize("seed", range(12))
def test_samples_have_the_implied_covariance(seed):
    model = LinearModel(Graph(*plain.random_diagram(Random(seed), 5)), fill="random", seed=seed)
    data, exact = model.simulate(40_000, seed), np.array(model.covariance().rows(), dtype=float)
    scale = np.sqrt(np.outer(exact.diagonal(), exact.diagonal()))
    assert np.abs((np.cov(data.T) - exact) / scale).max() < 0.035
    assert (model.simulate(3, seed) == model.simulate(3, seed)).all()


@pytest.mark.parametrize("seed", range(40))
def test_latent_constructions(seed):
    rng = Random(seed)
    model, _ = random_model(rng, 5 + seed % 2)
    graph, separations = model.graph, oracle.model_of(model.graph)
    pairwise = sem.latent_for_each_pair(graph)
    assert pairwise.kinds <= {"->"}
    assert oracle.model_of(pairwise) == separations
    triples = list(oracle.triples(sorted(graph.observed)))
    for x, y, z in [rng.choice(triples), *rng.sample(sorted(separations), min(5, len(separations)))]:
        built = sem.construct_latent_model(model, x, y, z)
        assert built.graph.kinds == {"->"}
        assert built.graph == sem.construct_latent_graph(graph, x, y, z)
        assert built.covariance() == model.covariance()
        assert oracle.separated(built.graph.edges, [x], [y], {*z, *graph.selected}) == (
            (x, y, z) in separations
        )


def test_new_latents_take_no_name_in_use():
    assert sem.latent_for_each_pair("T1 <-> b") == Graph("latent T_1; T1 <- T_1 -> b")


@pytest.mark.parametrize("seed", range(20))
def test_witnesses(seed):
    rng = Random(seed)
    first, second = (Graph(*plain.random_diagram(rng, 4, hidden=False)) for _ in range(2))
    separations = [oracle.model_of(first), oracle.model_of(second)]
    for x, y, z in oracle.triples("abcd"):
        found = sem.connecting_model(first, x, y, z)
        assert (found is None) == ((x, y, z) in separations[0])
        if found:
            values = {p: found.model[p] for p in (*first.edges, *first.variables)}
            assert all(values.values())
            assert plain.given(plain.covariance("abcd", values), z)[x, y] == found.partial_covariance != 0
    found = sem.distinguishing_matrix(first, second)
    assert (found is None) == (separations[0] == separations[1])
    if found:
        able, unable = (first, second) if found.realised_by == 1 else (second, first)
        assert found.dependence.model.graph == able
        assert sem.realise(unable, found.matrix).answer == "no"


def test_coefficients_can_cancel():
    assert LinearModel("X -> Z = 2; Z -> Y = .3; X -> Y = -.6").partial_correlation("X", "Y") == 0


def test_values_in_every_form():
    model = LinearModel(
        '"a b" -> c; c <-> d; d = 4', {'c <- "a b"': 0.1, ("d", "<->", "c"): "-1/3", "a b": 2}
    )
    assert [model['"a b" -> c'], model["c <-> d"], model["a b"], model["c"], model["d"]] == [
        *map(Fraction, ["1/10", "-1/3", 2, 1, 4])
    ]


def test_a_matrix_in_every_form():
    square = [[1, 0.3], [0.3, 2]]
    expected = Covariance([[1], ["3/10", 2]], ["a", "b"])
    assert Covariance(square, ["a", "b"]) == Covariance(np.array(square), ["a", "b"]) == expected
    assert Covariance(pd.DataFrame(square, columns=["a", "b"])) == expected
    assert Covariance([[1, 0.1 + 0.2], [0.3, 2]], ["a", "b"]) == expected


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: LinearModel("a -> b = 2; b -> a = 1/2"), "I - B is singular: the equations of a, b"),
        (lambda: LinearModel("a <-> b = 1"), "not positive definite"),
        (lambda: LinearModel("a -> b = 1; b = 0"), "the variance of b"),
        (lambda: LinearModel("a -> b"), "a -> b has no value"),
        (lambda: LinearModel("a -> b = 1\nb <- a = 2"), "line 2: a -> b has two values"),
        (lambda: LinearModel("a -> b = much"), "line 1: 'much' is no number"),
        (lambda: LinearModel("a -> b = 1e999999999"), "exponent"),
        (lambda: LinearModel("a -> b -> c = 1"), "expected one edge or one variable"),
        (lambda: LinearModel("a -> b", {"b -> a": 1}), "no edge b -> a"),
        (lambda: LinearModel("a -> b -- c", fill=0), "lines join exogenous variables"),
        (lambda: LinearModel("a <-> b -- c", fill=0), "lines join exogenous variables"),
        (lambda: LinearModel("a -- b -- c", fill=0), "a -- c is missing"),
        (lambda: LinearModel("a -> b -> a", fill=0).treks("a", "b"), "no directed cycle"),
        (lambda: Covariance([[1, 0.5], [0.4, 1]], ["a", "b"]), "not symmetric"),
        (lambda: Covariance([[1, 1], [1, 1]], ["a", "b"]), "not positive definite"),
        (lambda: Covariance([[1], [0.9, 1], [0.9, -0.9, 1]], ["a", "b", "c"]), "not positive definite"),
        (lambda: Covariance([[1, 0]], ["a", "b"]), "a square or a lower triangle"),
        (lambda: Covariance([[float("nan")]], ["a"]), "no number"),
    ],
)
def test_bad_input_names_its_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()


def test_a_long_feedback_loop_is_solved_in_parts():
    ring = LinearModel("; ".join(f"v{i} -> v{(i + 1) % 45}" for i in range(45)), fill="1/2")
    sigma = ring.covariance()
    assert sigma["v0", "v0"] == sum(Fraction(1, 4**k) for k in range(45)) / (1 - Fraction(1, 2**45)) ** 2
    assert sigma.inverse()["v0", "v1"] == Fraction(-1, 2)
    assert sigma.partial_covariance("v0", "v0", sigma.variables[1:]) == Fraction(4, 5)
