"""Each shortcut of the solver keeps every graph, in every class and under both separation rules."""

from itertools import combinations, pairwise
from random import Random

import claims
import oracle
import pytest
from drawing import SETTINGS, drawn, in_every_setting, stated
from hypothesis import given, strategies as st

from sepsolve import Graph, Models
from sepsolve.search.deductions import colliders, excluded
from sepsolve.search.finder import Finder
from sepsolve.search.ordering import in_order
from sepsolve.search.requirements import Requirements
from sepsolve.solvers import diagrams
from sepsolve.solvers.metered import MeteredSolver


def check_deductions(graph_class, separation, rng):
    """What is deduced from true statements holds in the graph. Returns how much there was."""
    graph, model, setting = drawn(graph_class, separation, rng)
    problem = stated(setting, model, oracle.triples(setting.observed)).problem
    requirements = Requirements(problem)
    every = list(problem.graph_class.edges_among(setting.variables))
    assert set(graph.edges) <= set(requirements.candidates()), graph
    assert not any(excluded(requirements.statements, edge) for edge in graph.edges), graph
    clashes = list(colliders(requirements.statements, every))
    for _, options in clashes:
        assert any(option.part.edge not in graph.edges for option in options), (graph, options)
    return len(clashes) + len(every) - len(requirements.candidates())


@in_every_setting
def test_deductions_keep_the_graph(graph_class, separation):
    rng = Random(graph_class + separation)
    assert sum(check_deductions(graph_class, separation, rng) for _ in range(12))


@given(st.sampled_from(SETTINGS), st.integers())
def test_deductions_on_drawn_graphs(setting, seed):
    check_deductions(*setting, Random(seed))


@in_every_setting
def test_deductions_follow_from_their_premises_alone(graph_class, separation):
    rng, checked = Random(f"premises {graph_class} {separation}"), 0
    for _ in range(3):
        _, model, setting = drawn(graph_class, separation, rng)
        triples = [triple for triple in oracle.triples(setting.observed) if rng.random() < 0.5]
        problem = stated(setting, model, triples).problem
        statements = Requirements(problem).statements
        every = list(problem.graph_class.edges_among(setting.variables))
        found = [(why, [edge]) for edge in every if (why := excluded(statements, edge))]
        found += [(why, [o.part.edge for o in options]) for why, options in colliders(statements, every)]
        for premises, edges in rng.sample(found, min(4, len(found))):
            lines = [setting.header(), *(str(formula) for formula, _ in premises), *map(" ".join, edges)]
            assert Models(plain=True).where("\n".join(lines)).find() is None, lines
            checked += 1
    assert checked


@in_every_setting
def test_local_statements_are_true_of_the_source(graph_class, separation):
    rng, checked = Random(f"local {graph_class} {separation}"), 0
    for _ in range(12):
        graph, model, setting = drawn(graph_class, separation, rng)
        requirements = Requirements(Models(graph_class, like=graph, separation=separation).problem)
        for line in requirements.likeness.local_lines():
            atom = getattr(line.formula, "part", line.formula)
            triple = *sorted(atom.xs + atom.ys), tuple(sorted(atom.given))
            assert (triple in model) == (atom is line.formula), (graph, line)
            checked += 1
        apart = {triple[:2] for triple in model}
        assert requirements.likeness.pairs == [p for p in combinations(setting.observed, 2) if p not in apart]
    assert checked


@in_every_setting
@pytest.mark.parametrize("saving", [1 << 30, 1e-9], ids=["within the allowed graphs", "in all graphs"])
def test_diagrams_count_alike_wherever_walks_are_followed(graph_class, separation, saving, monkeypatch):
    monkeypatch.setattr(diagrams, "SAVING", saving)
    rng, variables = Random(f"count {graph_class} {separation}"), tuple("abcde")
    pairs = rng.sample(list(combinations(variables, 2)), 3 if graph_class == "path-diagram" else 4)
    setting = claims.Setting(graph_class, variables, (), separation)
    graphs = list(oracle.graphs_on(graph_class, variables, pairs))
    source = rng.choice(graphs)
    model = claims.model(setting, source)
    triples = [t for t in oracle.triples(variables) if len(t[2]) < 2]
    absent = [f"not {a} adjacent {b}" for a, b in combinations(variables, 2) if (a, b) not in pairs]
    agreeing = [e for e in graphs if all(oracle_agrees(setting, e, t, model) for t in triples)]
    assert stated(setting, model, triples).where(*absent).count() == len(agreeing)
    like = Models(graph_class, like=Graph(sorted(source), variables), separation=separation).where(*absent)
    assert like.count() == sum(claims.model(setting, edges) == model for edges in agreeing)


def oracle_agrees(setting, edges, triple, model):
    read = oracle.acyclified(setting.variables, edges) if setting.separation == "sigma" else edges
    return oracle.separated(read, triple[:1], triple[1:2], triple[2]) == (triple in model)


def test_edges_known_to_be_absent_leave_the_cuts():
    finder = Finder(Requirements(Models("dag").where("variables a b c d; not a _||_ d").problem))
    for edge, literal in finder.edges.items():
        if {edge[0], edge[2]} not in ({"a", "b"}, {"b", "c"}, {"c", "d"}):
            finder.learn(-literal)
    finder.prefer(())
    edges = finder.find().edges
    assert len(edges) == 3 and not oracle.separated(edges, ["a"], ["d"], [])
    assert finder.find(finder.edges["a", "->", "b"], finder.edges["c", "->", "b"]) is None


def width(edges):
    ends = [
        {v for a, _, b in some for v in (a, b)} for i in range(len(edges)) for some in (edges[:i], edges[i:])
    ]
    return max(len(before & after) for before, after in zip(ends[::2], ends[1::2], strict=True))


def test_the_order_keeps_every_edge_and_stays_narrow():
    tree = [(str(v // 2), "->", str(v)) for v in range(2, 128)]
    path = [(a, "--", b) for a, b in pairwise("abcdefgh")]
    edges = Random(0).sample(tree + path, len(tree + path))
    ordered = in_order(edges)
    assert sorted(ordered) == sorted(edges) and width(ordered) <= 7 < width(edges)
    assert in_order([]) == []


def test_a_metered_solver_gives_up_and_goes_on():
    holes = 7
    pigeons = [[p * holes + h + 1 for h in range(holes)] for p in range(holes + 1)]
    solver = MeteredSolver(pigeons)
    solver.add([-a, -b] for hole in zip(*pigeons, strict=True) for a, b in combinations(hole, 2))
    assert solver.attempt([], conflicts=1, propagations=10**9) is None
    assert solver.attempt([], conflicts=10**9, propagations=1) is None
    assert solver.solve() is False
