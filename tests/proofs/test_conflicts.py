import os
import random
import subprocess
import sys
import warnings
from itertools import combinations

import claims
import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import Graph, Models, Note
from sepsolve.logic.atoms import Inseparable
from sepsolve.logic.formulas import Not
from sepsolve.reasons import repairs
from sepsolve.search import conflicts, finder, paring
from sepsolve.search.narrow import NarrowRoute
from sepsolve.search.requirements import Requirements


def assert_minimal(conflict, plain=True):
    """Read back from its text, it is impossible, and possible without any one line."""
    header, lines = conflict.problem.header(), conflict.text()[-len(conflict.lines) :]
    assert Models(plain=plain).where(str(conflict)).find() is None
    for line in lines:
        assert Models(plain=plain).where("\n".join([*header, *(other for other in lines if other != line)]))


def true_in(model, formula):
    if isinstance(formula, Not):
        return not true_in(model, formula.part)
    if isinstance(formula, Inseparable):
        return all(set(triple[:2]) != {formula.a, formula.b} for triple in model)
    return (*sorted(formula.xs + formula.ys), tuple(sorted(formula.given))) in model


def test_conflicts_on_four_variables_against_brute_force(defeats):
    for models, conflict in defeats(1, 4, 25):
        problem, formulas = models.problem, [line.formula for line in conflict.lines]
        assert all(true_in(oracle.model_of(problem.like), formula) for formula in formulas)
        if problem.graph_class.name in ("dag", "chain", "undirected", "transitive-dag"):
            every = oracle.by_model(problem.graph_class.name, problem.frame.variables)
            broken = {tuple(i for i, f in enumerate(formulas) if not true_in(m, f)) for m in every}
            assert () not in broken
            assert all((i,) in broken for i in range(len(formulas)))
        else:
            assert_minimal(conflict)


@pytest.mark.parametrize("size", [5, 6])
def test_conflicts_with_a_source_graph_are_true_of_it_and_minimal(defeats, size):
    for models, conflict in defeats(2, size, 8):
        model = oracle.model_of(models.problem.like)
        assert all(true_in(model, line.formula) for line in conflict.lines)
        assert_minimal(conflict)


def impossible_problem(rng):
    setting = claims.random_setting(rng.choice(list(oracle.SIGNS)), rng)
    models = Models().where(setting.header())
    while models:
        models = models.where(claims.formula(setting, rng, depth=1)[0])
    return models


@given(st.integers(0, 10**6))
def test_conflicts_of_random_lines_are_minimal(seed):
    models = impossible_problem(random.Random(seed))
    conflict = models.decide()
    assert set(conflict.lines) <= set(models.problem.lines)
    assert_minimal(conflict)


def test_lines_keep_their_places(tmp_path):
    path = tmp_path / "p.sep"
    path.write_text("a -> b\nb -> c\n\na _||_ b\n")
    assert [line.place for line in Models().where(path).decide().lines] == [f"{path}:1", f"{path}:4"]


def test_only_appears_as_dependences():
    conflict = Models("dag").where("a _||_ c; only; tiers b < a, c").decide()
    assert sum(isinstance(line.formula, Not) for line in conflict.lines) == 2
    assert_minimal(conflict)


def test_a_variable_that_no_line_names_may_be_the_hidden_cause():
    lines = "a _||_ c; b _||_ d; a _||_ d; not a _||_ b; not b _||_ c; not c _||_ d"
    assert_minimal(Models("dag").where(lines).decide())
    assert Models("dag", variables=list("abcde")).where(lines)


@pytest.mark.parametrize("graph_class", ["dag", "reciprocal"])
@pytest.mark.parametrize("size", [6, 8])
def test_marginal_statements_with_no_common_source(graph_class, size):
    rng, variables, met = random.Random(size), [f"v{i}" for i in range(size)], 0
    while met < (5 if size == 6 else 1):
        edges = oracle.random_edges("admg", variables, rng, size)
        lines = [
            "not " * (not oracle.separated(edges, [x], [y], [])) + f"{x} _||_ {y}"
            for x, y in combinations(variables, 2)
        ]
        if not (found := Models(graph_class).where("\n".join(lines)).decide()):
            met += 1
            assert_minimal(found, plain=False)


def test_a_planted_obstruction_is_explained_nearby(planted):
    graph, near = planted
    conflict = Models("chain", like=graph).decide()
    assert len(conflict.lines) <= 6
    assert {v for line in conflict.lines for v in line.formula.names()} <= near
    assert len(conflict.problem.frame.variables) == 200


@pytest.mark.parametrize("graph_class", ["chain", "admg", "dag"])
def test_a_saved_conflict_over_200_variables_is_impossible_and_minimal(planted, graph_class):
    problem = Models().where(str(Models(graph_class, like=planted[0]).decide())).problem
    route = NarrowRoute(problem)
    assert route.member is None
    assert route.conflict() == list(problem.lines)
    for line in problem.lines:
        rest = problem.stating(other for other in problem.lines if other is not line)
        assert Requirements(rest).met_by(NarrowRoute(rest).member)


@pytest.mark.parametrize("graph_class", ["dag", "chain", "directed", "transitive-dag"])
def test_the_search_over_sources_agrees_with_the_plain_solver(graph_class):
    rng, pairs, answers = random.Random(graph_class), list(combinations("abcde", 2)), set()
    for _ in range(25):
        lines = [f"{'not ' * (rng.random() < 0.5)}{x} _||_ {y}" for x, y in rng.sample(pairs, 9)]
        models = Models(graph_class, variables=list("abcde"), plain=True).where("\n".join(lines))
        member = NarrowRoute(models.problem).member
        assert member in models if member else not models
        answers.add(member is None)
    assert answers == {True, False}


def take_for_long(monkeypatch):
    for name in ("FEW_VARIABLES", "EFFORT", "EFFORT_FOR_STATEMENTS", "PLACES"):
        monkeypatch.setattr(conflicts, name, 0)


@pytest.mark.parametrize("few_actors", [0, 16], ids=["afresh", "one solver"])
@pytest.mark.parametrize("seed", range(20))
def test_long_conflicts_of_random_lines_are_minimal(monkeypatch, seed, few_actors):
    take_for_long(monkeypatch)
    monkeypatch.setattr(paring, "FEW_ACTORS", few_actors)
    models = impossible_problem(random.Random(seed))
    conflict = models.decide()
    assert set(conflict.lines) <= set(models.problem.lines)
    assert_minimal(conflict)


def test_long_conflicts_with_a_source_graph_are_true_of_it_and_minimal(monkeypatch, defeats):
    take_for_long(monkeypatch)
    for models, conflict in defeats(3, 5, 10):
        assert all(true_in(oracle.model_of(models.problem.like), line.formula) for line in conflict.lines)
        assert_minimal(conflict)


@pytest.mark.parametrize(
    ("graph_class", "source"),
    [
        ("chain", "a -> c -> a; d -> b -> a; d -> a; d -> e -> c"),
        ("transitive-dag", "a -> b -> e -> b; a -> d -> e; c -> e"),
    ],
)
def test_a_long_conflict_stands_without_the_conditions_of_its_source(monkeypatch, graph_class, source):
    take_for_long(monkeypatch)
    for name in ("PER_CLAUSE", "LEAST_EFFORT"):
        monkeypatch.setattr(finder, name, 0)
    assert_minimal(Models(graph_class, like=Graph(Graph(source).edges, list("abcde"))).decide())


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_long_conflicts_of_statements_are_minimal(monkeypatch, graph_class):
    take_for_long(monkeypatch)
    rng, variables, met = random.Random(graph_class), tuple("abcde"), 0
    while met < 3:
        lines = [
            f"{'not ' * (rng.random() < 0.3)}{x} _||_ {y} | {' '.join(z)}"
            for x, y, z in rng.sample([t for t in oracle.triples(variables) if len(t[2]) < 2], 14)
        ]
        if not (found := Models(graph_class, variables=variables).where("\n".join(lines)).decide()):
            met += 1
            assert_minimal(found)


def test_a_conflict_with_a_large_source_graph_is_at_least_right(monkeypatch, defeats):
    take_for_long(monkeypatch)
    monkeypatch.setattr(paring, "MOST_VARIABLES", 0)
    with pytest.warns(Note, match="may not be needed"):
        found = list(defeats(4, 5, 15))
    for models, conflict in found:
        assert all(line.formula.holds(models.problem.like) for line in conflict.lines)
        assert Models(plain=True).where(str(conflict)).find() is None
    with warnings.catch_warnings(action="error"):
        assert_minimal(found[0][0].decide(minimal=True))


def test_a_hidden_cause_that_no_variable_can_be():
    """Marginal statements do not show it, as the two share a cause that is observed."""
    others = [f"u{i}" for i in range(16)]
    truth = Graph("p -> a <-> b <- q; s -> a; s -> b; " + "; ".join(f"p -> {u}" for u in others[:8]), others)
    lines = [
        f"{'not ' * (not truth.separated(x, y, z))}{x} _||_ {y} | {' '.join(z)}"
        for x, y in combinations(truth.variables, 2)
        for z in [(), *((v,) for v in truth.variables if v not in (x, y))]
    ]
    conflict = Models("dag").where("\n".join(lines)).decide()
    assert not conflict
    assert len(conflict.lines) < 2 * len(truth.variables)
    assert_minimal(conflict, plain=False)


def test_a_conflict_that_is_too_hard_to_shrink_says_so(monkeypatch):
    take_for_long(monkeypatch)
    monkeypatch.setattr(paring, "PATIENCE", 0)
    models = Models("dag").where("not a _||_ b; a _||_ b | c; a _||_ c; a _||_ d; a _||_ d | b")
    with pytest.warns(Note, match="may not be needed"):
        conflict = models.decide()
    assert Models(plain=True).where(str(conflict)).find() is None
    with warnings.catch_warnings(action="error"):
        assert_minimal(models.decide(minimal=True))


def test_a_long_chordless_cycle_needs_every_link():
    ring = Graph([(i, "--", (i + 1) % 12) for i in range(12)])
    conflict = Models("dag", like=ring).decide()
    assert sum(isinstance(line.formula, Inseparable) for line in conflict.lines) == 12


def test_the_hash_seed_changes_nothing():
    source = "a -> b; b -- c; d -> c; c -> e; e <- f; f -> g; g -- h; h <- e"
    command = [sys.executable, "-m", "sepsolve", "find", "--class", "directed", "--like", source]
    runs = [
        subprocess.run(
            [*command, "--explain", "--certificate", "/dev/stdout"],
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    ]
    assert runs[0].returncode == 1
    assert b"drat" in runs[0].stdout
    assert runs[0].stdout == runs[1].stdout


def smallest_removals(header, lines):
    for size in range(len(lines) + 1):
        found = {
            frozenset(gone)
            for gone in combinations(lines, size)
            if Models().where("\n".join([header, *(line for line in lines if line not in gone)]))
        }
        if found:
            return found


@pytest.mark.parametrize("seed", range(12))
def test_repairs_are_all_the_smallest_removals(seed):
    rng = random.Random(seed)
    setting = claims.Setting(rng.choice(["dag", "chain", "admg"]), tuple("abcd"))
    texts = [claims.formula(setting, rng, depth=1)[0] for _ in range(6)]
    read = Models().where("\n".join([setting.header(), *texts])).problem.lines
    lines = [*dict.fromkeys(map(str, read)), *["only"] * (seed % 2)]
    found = repairs(Models().where("\n".join([setting.header(), *lines])), limit=None)
    assert {frozenset(repair.lines()) for repair in found} == smallest_removals(setting.header(), lines)
    for repair in found:
        rest = [line for line in lines if line not in repair.lines()]
        assert repair.graph in Models().where("\n".join([setting.header(), *rest]))


def test_no_removal_repairs_a_source_graph(koster):
    assert repairs(Models("chain", like=koster).where("1 -> 2")) == []
    assert [repair.lines() for repair in repairs(Models(like=koster).where("3 -> 4; 1 -> 2"))] == [["3 -> 4"]]
