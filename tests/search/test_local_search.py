"""Local search: its sweeps and scores against brute force, and its turns with the solver."""

import os
import subprocess
import sys
from random import Random

import claims
import numpy as np
import oracle
import pytest
from hypothesis import given, strategies as st

from sepsolve import LimitReached, Models, time_limit
from sepsolve.graphs.tables import CONNECTING
from sepsolve.search import finder
from sepsolve.search.local.annealing import anneal
from sepsolve.search.local.search import LocalSearch
from sepsolve.search.local.sweep import ARRIVED, rules_of, sweep
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements

SETTINGS = [(name, "d") for name in oracle.SIGNS] + [("directed", "sigma"), ("path-diagram", "sigma")]


def scattered(graph_class, separation, size, seed, statements=4):
    """A problem that has a graph, and a test of a set of edges against it."""
    rng, variables = Random(seed), [f"v{i}" for i in range(size)]
    edges = oracle.random_edges(graph_class, variables, rng, size + 1)
    read = oracle.acyclified(variables, edges) if separation == "sigma" else edges
    rows = []
    for _ in range(statements * size):
        x, y, *given = rng.sample(variables, rng.randint(2, 4))
        rows.append((x, y, given, oracle.separated(read, [x], [y], given)))
    lines = [f"{'' if apart else 'not '}{x} _||_ {y} | {' '.join(given)}" for x, y, given, apart in rows]
    header = claims.Setting(graph_class, tuple(variables), (), separation).header()

    def fits(found):
        seen = oracle.acyclified(variables, found) if separation == "sigma" else found
        return all(oracle.separated(seen, [x], [y], given) == apart for x, y, given, apart in rows)

    return "\n".join([header, *lines]), fits


def search_for(text):
    requirements = Requirements(Models().where(text).problem)
    search = LocalSearch(requirements, requirements.candidates())
    search.aim([])
    return search


@pytest.fixture
def unaided(monkeypatch):
    """The solver may check the graphs of local search and refute, but in its first turns it finds none."""
    solve, found = finder.Finder.solve, []

    def held_back(self, assumed, effort=None):
        graph = solve(self, assumed, effort)
        if graph and effort and effort < 4 * self._patience:
            raise OutOfEffort
        if graph and not effort:
            found.append(graph)
        return graph

    monkeypatch.setattr(finder.Finder, "solve", held_back)
    return found


@pytest.mark.parametrize("graph_class", ["reciprocal", "path-diagram", "selection-mag"])
@pytest.mark.parametrize("size", [5, 6])
def test_a_sweep_decides_every_statement(graph_class, size):
    rng, variables = Random(size), tuple("abcdef"[:size])
    search = search_for(f"class {graph_class}; variables {' '.join(variables)}")
    for _ in range(5):
        edges = oracle.random_edges(graph_class, variables, rng, size + 2)
        search.start_from(edges)
        for x in variables:
            sets = list(oracle.subsets(v for v in variables if v != x))
            start = np.array([-(v == x) for v in variables])
            held = np.array([sum(1 << i for i, some in enumerate(sets) if v in some) for v in variables])
            entered = np.zeros((size, ARRIVED + 1), np.int64)
            sweep(rules_of(CONNECTING), search.board, start, held, entered)
            for case, some in enumerate(sets):
                for y in set(variables) - {x, *some}:
                    arrived = entered[variables.index(y), ARRIVED] >> case & 1
                    assert bool(arrived) != oracle.separated(edges, [x], [y], some), (edges, x, y, some)


@given(st.sampled_from(SETTINGS), st.integers(5, 7), st.integers(0))
def test_scores_stay_right_from_move_to_move(setting, size, seed):
    text, fits = scattered(*setting, size, seed, statements=20)
    search = search_for(text)
    for turn in range(6):
        anneal(search.walker, search.space, search.board, search.scores, turn, turn + 1)
        entered, cost, edges = search.scores.entered.copy(), search.scores.cost.copy(), search.edges()
        search.start_from(edges)
        assert (search.scores.entered == entered).all() and (search.scores.cost == cost).all()
        assert cost.any() or fits(edges)


@pytest.mark.parametrize(("graph_class", "separation"), [s for s in SETTINGS if s[0] != "transitive-dag"])
def test_it_finds_graphs_by_itself(graph_class, separation):
    text, fits = scattered(graph_class, separation, 12, seed=1, statements=6)
    search = search_for(text)
    assert not fits(search.edges()) and search.run(10_000_000)
    assert fits(search.edges()) and oracle.in_class(graph_class, list(search.number), search.edges())


@pytest.mark.parametrize(("graph_class", "separation"), [("dag", "d"), ("directed", "sigma")])
def test_cycles_are_seen_past_the_first_word(graph_class, separation):
    text, fits = scattered(graph_class, separation, 70, seed=2, statements=2)
    search = search_for(text)
    assert search.run(30_000_000)
    assert fits(search.edges()) and oracle.in_class(graph_class, list(search.number), search.edges())


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_every_atom_with_the_solver_held_back(graph_class, unaided):
    for seed in range(4):
        rng = Random(f"local {graph_class} {seed}")
        setting = claims.random_setting(graph_class, rng)
        text, graphs = claims.random_problem(setting, rng, most=200)
        claim, holds = claims.formula(setting, rng)
        answer = Models().where(text).ask(claim)
        for graph, expected in ((answer.example, True), (answer.counterexample, False)):
            fitting = [edges for edges in graphs if bool(holds(edges)) == expected]
            assert frozenset(graph.edges) in fitting if graph else not fitting, (text, claim)
    assert unaided


def test_it_heeds_knowledge(unaided):
    statements = "variables a b c d e f g h; not a _||_ b | c; not b _||_ d | c; a _||_ d; not e _||_ f | g"
    knowledge = "a ~> h; not a adjacent h; not a adjacent b; tiers f < e; max parents 2; max edges 6"
    models = Models("dag").where(statements, knowledge)
    graph = models.find()
    assert unaided == [graph] and graph in models and len(graph.edges) <= 6
    assert oracle.leads(graph.edges, "a", "h") and not oracle.separated(graph.edges, "b", "d", "c")


def test_it_stops_at_the_time_limit():
    search = search_for("variables a b c; not a _||_ b; a _||_ b")
    with pytest.raises(LimitReached), time_limit(0.05):
        search.run(10**15)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)


def test_only_hard_jobs_load_numba_and_their_answers_repeat():
    text, _ = scattered("chain", "d", 30, seed=4, statements=12)
    code = f"""
import sys
from sepsolve import Models
Models().where("a _||_ c | b; not a _||_ c; not c _||_ d").summary()
print("numba" in sys.modules)
print(Models().where({text!r}).find())
print("numba" in sys.modules)
"""
    first, second = (python(code, PYTHONHASHSEED=seed).stdout.splitlines() for seed in "12")
    assert first == second and first[::2] == ["False", "True"]


def test_compiling_is_announced_once_and_needs_no_cache(tmp_path):
    (tmp_path / "twice.py").write_text(
        "from sepsolve.compiled import compiled\nf = compiled(lambda x: 2 * x)\n"
    )
    (tmp_path / "blocked").write_text("a file, so that no folder can be made here")
    code, here = "import twice; print(twice.f(2))", {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    first, second = python(code, **here), python(code, **here)
    assert "compiling" in first.stderr and not second.stderr and first.stdout == second.stdout == "4\n"

    (tmp_path / "__pycache__").rename(tmp_path / "aside")
    (tmp_path / "__pycache__").write_text("nor here")
    blocked = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "blocked"))
    third = python(code, **here, **blocked)
    assert "NUMBA_CACHE_DIR" in third.stderr and third.stdout == "4\n"
