"""Fewer edges do for variables that are only ever said to be independent."""

from random import Random

import claims
import oracle
import pytest
from drawing import in_every_setting

from sepsolve import Graph, Models
from sepsolve.search import narrow
from sepsolve.search.bystanders import actors, sufficient_edges
from sepsolve.search.cast import Cast
from sepsolve.search.paring import lean_finder

in_every_class = pytest.mark.parametrize("graph_class", oracle.SIGNS)


def about_a_graph(graph_class, rng, separation="d", acting=4):
    """A header, and all that is true of a graph and leaves the last variables bystanders."""
    observed = tuple("abcdef"[: rng.randint(5, 6)])
    setting = claims.Setting(
        graph_class, observed, ("u",) * (len(observed) == 5 and rng.random() < 0.4), separation
    )
    edges = oracle.random_edges(graph_class, setting.variables, rng, rng.randint(5, 10))
    return true_of(setting, edges, observed[:acting])


def true_of(setting, edges, acting):
    model, cast = claims.model(setting, frozenset(edges)), set(acting)
    return setting.header(), [
        f"{'not ' * ((x, y, z) not in model)}{x} _||_ {y} | {' '.join(z)}"
        for x, y, z in oracle.triples(setting.observed)
        if cast.issuperset(z if (x, y, z) in model else (x, y, *z))
    ]


def satisfies(graph, problem):
    model = oracle.model_of(graph, problem.separation)
    atoms = [(getattr(line.formula, "part", line.formula), line.formula) for line in problem.lines]
    return oracle.in_class(problem.graph_class.name, graph.variables, graph.edges) and all(
        ((*sorted(atom.xs + atom.ys), tuple(sorted(atom.given))) in model) == (atom is formula)
        for atom, formula in atoms
    )


def check_sufficient(header, lines):
    problem = Models().where("\n".join([header, *lines])).problem
    found = lean_finder(problem).find()
    assert found is not None and satisfies(found, problem), lines
    assert Cast(problem).clash(list(problem.lines), 10**9) is None, lines
    assert len(sufficient_edges(problem)) < len(list(problem.graph_class.edges_among(found.variables)))


@in_every_class
def test_what_a_graph_satisfies_one_on_fewer_edges_does(graph_class):
    for seed in range(5):
        check_sufficient(*about_a_graph(graph_class, Random(f"{graph_class} {seed}")))


@pytest.mark.parametrize("graph_class", [name for name in oracle.SIGNS if name != "undirected"])
def test_a_bystander_may_be_needed_as_a_hidden_cause(graph_class):
    edges = Graph("a -> b <- e -> c <- d").edges
    check_sufficient(*true_of(claims.Setting(graph_class, tuple("abcde")), edges, "abcd"))


def test_a_bystander_may_lead_back_into_a_component_of_lines():
    edges = Graph("a -- b -- c; a -> e -> c; d -> b").edges
    check_sufficient(*true_of(claims.Setting("reciprocal", tuple("abcde")), edges, "abcd"))


def check_cast(graph_class, separation, seed):
    """Some true lines, and a few turned round. Returns the answers that were met."""
    rng, met = Random(f"cast {graph_class} {separation} {seed}"), set()
    header, lines = about_a_graph(graph_class, rng, separation, acting=rng.randint(3, 4))
    lines = rng.sample(lines, min(len(lines), 14))
    lines[:3] = (line[4:] if line.startswith("not ") else f"not {line}" for line in lines[:3])
    problem = Models().where("\n".join([header, *lines])).problem
    cast = Cast(problem)
    for some in list(problem.lines), list(problem.lines[2:]), rng.sample(problem.lines, len(lines) // 2):
        clash, found = cast.clash(some, 10**9), lean_finder(problem.stating(some)).find()
        assert (clash is None) == (found is not None), some
        if found is None:
            assert set(clash) <= set(some)
            assert Models(plain=True).where(header, *(line.formula for line in clash)).find() is None, clash
        else:
            assert satisfies(found, problem.stating(some)), some
        met.add(clash is None)
    return met


@in_every_setting
def test_one_solver_decides_any_subset_of_the_lines(graph_class, separation):
    assert set().union(*(check_cast(graph_class, separation, seed) for seed in range(3))) == {True, False}


@pytest.mark.parametrize("graph_class", ["dag", "chain", "admg", "reciprocal"])
def test_the_route_decides_on_fewer_edges_but_answers_on_all(graph_class, monkeypatch):
    monkeypatch.setattr(narrow, "LEAST_VARIABLES", 0)
    monkeypatch.setattr(narrow, "MOST_LINES", 0)
    models = Models(graph_class, variables=list("abcdefg")).where("not a _||_ b; a _||_ b | c; d _||_ a")
    route = narrow.NarrowRoute(models.problem)
    assert actors(models.problem) == list("abc")
    assert len(route._deciding.edges) < len(route.finder.edges)
    assert satisfies(route.member, models.problem)
    assert ("e", "->", "f") in route.find(models.claim("e -> f")).edges
    route = narrow.NarrowRoute(models.where("a _||_ c").problem)
    assert route.member is None
    assert len(route.conflict()) == 3
