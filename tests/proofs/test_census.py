from concurrent.futures import ProcessPoolExecutor
from itertools import permutations

import oracle
import pytest

from sepsolve import Graph, InputError, LimitReached, Models, sharing
from sepsolve.reasons import census, classify
from sepsolve.search import census as chunked

TABLE = {
    "undirected": [(8, 8), (64, 64)],
    "dag": [(25, 11), (543, 185), (29_281, 8_782), (3_781_503, 1_067_825)],
    "chain": [(50, 11), (1_688, 200), (142_624, 11_519)],
    "mag": [(56, 11), (2_492, 248)],
    "admg": [(200, 11), (34_752, 248)],
    "directed": [(64, 11), (4_096, 194), (1_048_576, 9_839)],
    "reciprocal": [(116, 11), (12_070, 206), (5_521_624, 12_399)],
    "path-diagram": [(512, 11), (262_144, 257)],
}


@pytest.mark.parametrize(
    ("name", "size", "expected"),
    [
        pytest.param(name, size, expected, marks=[pytest.mark.slow] * (size > 5 or expected[0] > 2_000_000))
        for name, row in TABLE.items()
        for size, expected in enumerate(row, 3)
    ],
)
def test_the_table(name, size, expected):
    taken = census(size, name)
    assert (taken.graphs, taken.models) == expected


@pytest.mark.parametrize(
    ("name", "size", "separation"),
    [("selection-mag", 3, "d"), ("transitive-dag", 4, "d"), ("path-diagram", 3, "sigma"), ("dag", 1, "d")],
)
def test_other_rows_against_brute_force(name, size, separation):
    groups, taken = (
        oracle.by_model(name, tuple("abcd"[:size]), separation),
        census(size, name, None, separation),
    )
    assert (taken.graphs, taken.models) == (sum(map(len, groups.values())), len(groups))


def test_koster_found_the_only_four_variable_example(koster):
    (model,) = census(4, "reciprocal", not_in="chain").inexpressible
    renamings = (dict(zip("1234", order, strict=True)) for order in permutations("1234"))
    relabelled = {
        oracle.model("1234", [(n[a], kind, n[b]) for a, kind, b in koster.edges]) for n in renamings
    }
    assert model.labellings == len(relabelled) == 6
    assert oracle.model_of(model.graph) in relabelled
    assert Models().where(str(model.conflict)).find() is None


@pytest.mark.slow
def test_the_five_variable_examples():
    taken = census(5, "reciprocal", not_in="chain")
    assert (taken.labelled, len(taken.inexpressible)) == (880, 18)


def test_chunks_give_the_same_on_an_executor(monkeypatch):
    whole = census(4, "chain", not_in="dag")
    monkeypatch.setattr(chunked, "CASES_PER_CHUNK", 300)
    with ProcessPoolExecutor(2) as executor, sharing(executor):
        assert census(4, "chain", not_in="dag") == whole


@pytest.mark.parametrize(("size", "name"), [(0, "dag"), (7, "dag"), (6, "reciprocal"), (10**9, "undirected")])
def test_sizes_out_of_reach_are_refused(size, name):
    with pytest.raises(InputError, match="takes 1 to"):
        census(size, name)


def test_a_time_limit_is_no_answer(koster):
    with pytest.raises(LimitReached):
        census(5, "reciprocal", timeout=0)
    with pytest.raises(LimitReached):
        classify(koster, timeout=0)


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("3 -> 1; 4 -> 2; 1 -> 2; 2 -> 1", "directed reciprocal path-diagram"),
        ("1 -> 2 -> 3 -> 4 -> 1", "undirected chain directed reciprocal path-diagram selection-mag"),
        ("1 -> 2 -- 3 <- 4", "chain reciprocal"),
        ("1 -> 2 <-> 3 <- 4", "mag admg path-diagram selection-mag"),
        ("latent u; 1 -> 2 <- u -> 3 <- 4", "mag admg path-diagram selection-mag"),
    ],
)
def test_classify(text, classes):
    found = classify(text)
    assert {name for name in found if found[name]} == set(classes.split())
    for name, answer in found.items():
        if answer:
            assert oracle.in_class(name, answer.variables, answer.edges)
            assert oracle.model_of(answer) == oracle.model_of(Graph(text))
        else:
            assert answer.problem.graph_class.name == name


def test_under_sigma_the_feedback_loop_is_not_needed(koster):
    found = classify(koster, "sigma")
    assert found["dag"]
    assert "chain" not in found
