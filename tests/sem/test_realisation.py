import _thread
from itertools import combinations, islice
from random import Random
from threading import Timer

import oracle
import pytest
from sem import plain

from sepsolve import Graph, InputError, LimitReached, Models, Note, sem, time_limit
from sepsolve.sem import Covariance, LinearModel
from sepsolve.sem.dimension import dimension_at_least, dimension_at_most

# A latent variable for each pair of six, and a matrix that z3 cannot place soon.
HARD = sem.latent_for_each_pair(Graph([(a, "<->", b) for a, b in combinations("abcdef", 2)]))
STRONG = Covariance([[*[0.3] * i, 1] for i in range(6)], list("abcdef"))


def yields(model, matrix):
    graph = model.graph
    values = {p: model[p] for p in (*graph.edges, *graph.variables)}
    sigma = plain.given(plain.covariance(graph.variables, values), graph.selected)
    return all(abs(sigma[a, b] - matrix[a, b]) < 1e-15 for a in graph.observed for b in graph.observed)


@pytest.mark.parametrize("seed", range(25))
def test_a_graph_realises_its_own_matrices(seed):
    graph = Graph(*plain.random_diagram(Random(seed), 3, hidden=seed % 2))
    matrix = LinearModel(graph, fill="random", seed=seed).covariance()
    result = sem.realise(graph, matrix)
    assert result.answer == "yes"
    assert result.model.graph == graph
    assert yields(result.model, matrix)


@pytest.mark.parametrize("seed", range(10))
def test_equivalent_ancestral_graphs_realise_each_others_matrices(seed):
    graph = Graph(oracle.random_edges("mag", "abcdef", Random(seed), 9), list("abcdef"))
    matrix = LinearModel(graph, fill="random").covariance()
    for other in islice(Models("mag", like=graph), 5):
        assert sem.covariance_equivalent(graph, other).answer == "yes"
        assert yields(sem.realise(other, matrix).model, matrix)


@pytest.mark.parametrize(
    "text",
    [
        "latent u, v; u -> v -> a; v -> b; u -> c",
        "latent u, v; u -> v -> u; u -> a; v -> b",
        "latent u; a -> u -> b -> a",
        "latent u; a <-> u -> b",
        "selected s; a -> s <- b; b -> c",
        "latent f; f -> a; f -> b; f -> c; f -> d",
    ],
)
def test_hidden_variables_in_every_position(text):
    matrix = LinearModel(text, fill="random").covariance()
    assert yields(sem.realise(text, matrix).model, matrix)


def test_irrational_parameters_are_marked():
    matrix = Covariance([[1], [0.3, 1], [0.3, 0.3, 1]], list("abc"))
    result = sem.realise("a -> b -> c -> a", matrix)
    assert (result.answer, result.exact) == ("yes", False)
    assert yields(result.model, matrix)


@pytest.mark.parametrize(
    ("graph", "rows", "by"),
    [
        ("a -> b -> c", [[1], [0.5, 1], [0.5, 0.5, 1]], "separation"),
        ("a -> b -> c; b <-> c", [[1], [0, 1], [0.5, 0.5, 1]], "algebra"),  # a is no instrument here
        ("latent f; f -> a; f -> b; f -> c", [[1], [0.3, 1], [0.3, -0.3, 1]], "z3"),  # the signs disagree
    ],
)
def test_refutations(graph, rows, by):
    result = sem.realise(graph, rows)
    assert (result.answer, result.by, result.model, bool(result)) == ("no", by, None, False)


def test_the_matrix_must_cover_the_graph():
    matrix = Covariance([[1], [0.5, 1], [0, 0, 1]], list("abc"))
    with pytest.warns(Note, match="does not observe c"):
        assert sem.realise("a -> b", matrix).model["a -> b"] == 0.5
    with pytest.raises(InputError, match="lacks d"):
        sem.realise("a -> d", matrix)


def test_a_limit_gives_unknown_and_harms_no_later_question():
    result = sem.realise(HARD, STRONG, timeout=0.3)
    assert (result.answer, result.model) == ("unknown", None)
    with pytest.raises(LimitReached):
        bool(result)
    with time_limit(0):
        assert sem.covariance_equivalent("a -> b", "latent u; a <- u -> b").answer == "unknown"
    assert sem.covariance_equivalent("a -> b", "latent u; a <- u -> b").answer == "yes"


def test_ctrl_c_interrupts_z3():
    timer = Timer(0.4, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            sem.realise(HARD, STRONG, timeout=10)
    finally:
        timer.cancel()


@pytest.mark.parametrize(
    ("text", "dimension", "bound"),
    [
        ("a -> b -> c", 5, 5),
        ("variables a, b, c; a -> b -> a", 4, 5),
        ("latent f; f -> a; f -> b; f -> c; f -> d", 8, 8),
        ("latent f; f -> a; f -> b; c -> d", 6, 7),
        ("selected s; a -> s <- b; c -> s; d -> s", 8, 8),
        ("3 -> 1 -> 2 -> 1; 4 -> 2; 3 -- 4", 9, 9),
    ],
)
def test_dimensions(text, dimension, bound):
    assert (dimension_at_least(Graph(text)), dimension_at_most(Graph(text))) == (dimension, bound)


@pytest.mark.parametrize(
    ("first", "second", "answer", "by"),
    [
        ("a -> b -> c", "a <- b -> c", "yes", "theorem"),
        ("a -> b -> c", "a -> b <- c", "no", "separation"),
        ("a -> b", "a -> b -> a", "yes", "theorem"),
        ("3 -> 1 -> 2 -> 1; 4 -> 2", "3 -> 2 -> 1 -> 2; 4 -> 1", "yes", "theorem"),
        ("latent f; a <- f -> b; f -> c", "latent g; a <- g -> b; g -> c", "yes", "theorem"),
        (
            "latent f; a <- f -> b; f -> c; f -> d",
            "a -> b -> c -> d; a -> c; a -> d; b -> d",
            "no",
            "dimension",
        ),
        ("latent f; a <- f -> b; f -> c -> d", "a -> b -> c -> d; a -> c", "no", "z3"),
        ("a -> b -> c -> a", "a -> b -> c; a -> c", "no", "z3"),
        ("a -> b <-> c; b -> d", "latent u; a -> b <- u -> c; b -> d", "yes", "z3"),
        ("variables a; selected s", "variables a", "yes", "z3"),
        ("z -> x -> y; x <-> y", "z -> x -> y; z -> y", "yes", "z3"),
    ],
)
def test_covariance_equivalence(first, second, answer, by):
    for pair in ((first, second), (second, first)):
        result = sem.covariance_equivalent(*pair)
        assert (result.answer, result.by, result.to_json()["answer"]) == (answer, by, answer)
        if result.matrix:
            assert yields(result.model, result.matrix)
            assert result.model.graph == Graph(pair[result.realised_by - 1])
            assert sem.realise(pair[2 - result.realised_by], result.matrix).answer == "no"
            assert all(result.model[e] for e in result.model.graph.edges)


def test_dimensions_count_the_parts_that_the_graphs_share():
    result = sem.covariance_equivalent(
        "3 -> 1 -> 2 -> 1; 4 -> 2 -> 5; 3 -- 4", "3 -> 1 -> 2 <- 3 -> 4 -> 1; 4 -> 2 -> 5"
    )
    assert (result.dimensions, result.realised_by) == ((11, 12), 2)


def test_a_reversed_cycle_yields_the_same_matrix():
    first, second = "w -> a -> b -> c -> a; a <-> d", "w -> c -> b -> a -> c; c <-> d"
    assert sem.covariance_equivalent(first, second).by == "theorem"
    matrix = LinearModel(first, fill="random").covariance()
    assert yields(sem.realise(second, matrix).model, matrix)


@pytest.mark.slow
def test_a_yes_survives_random_matrices():
    rng = Random(0)
    groups = [sorted(map(sorted, group)) for group in oracle.by_model("path-diagram", "abc").values()]
    for _ in range(150):
        pair = [
            Graph(edges, list("abc")) for edges in rng.choices(rng.choices(groups, map(len, groups))[0], k=2)
        ]
        if sem.covariance_equivalent(*pair, timeout=1).answer == "yes":
            for source, target in (pair, pair[::-1]):
                matrix = LinearModel(source, fill="random", seed=rng.randrange(99)).covariance()
                assert sem.realise(target, matrix, timeout=1).answer != "no"
