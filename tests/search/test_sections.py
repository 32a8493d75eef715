"""What is refuted without a search for graphs is true of no graph."""

from itertools import combinations, permutations
from random import Random

import claims
import oracle
import pytest
from drawing import drawn, in_every_setting, stated

import sepsolve
from sepsolve import Graph
from sepsolve.search import finder, sections
from sepsolve.search.deductions import opening
from sepsolve.search.refiner import OutOfEffort
from sepsolve.search.requirements import Requirements


def check_opening(graph_class, separation, seed):
    """Returns how many edges were ruled out."""
    rng = Random(f"{graph_class} {separation} {seed}")
    graph, model, setting = drawn(graph_class, separation, rng)
    problem = stated(setting, model, oracle.triples(setting.observed)).problem
    statements = Requirements(problem).statements
    found = {
        e: why for e in problem.graph_class.edges_among(setting.variables) if (why := opening(statements, e))
    }
    assert found.keys().isdisjoint(graph.edges), graph
    for edge, why in list(found.items())[:3]:
        for _ in range(5):
            edges = {edge, *oracle.random_edges(graph_class, setting.variables, rng, 4)}
            if oracle.in_class(graph_class, setting.variables, edges):
                other = Graph(edges, setting.variables, setting.latent)
                assert not all(formula.holds(other, separation) for formula, _ in why), (edges, why)
    return len(found)


@in_every_setting
def test_no_edge_of_the_graph_opens_a_walk(graph_class, separation):
    assert (
        sum(check_opening(graph_class, separation, seed) for seed in range(16)) or graph_class == "undirected"
    )


def small_set(graph_class, rng):
    """Statements, edges on a few pairs only, and the graphs that are left."""
    setting = claims.Setting(graph_class, tuple("abcde"), ("u",) * (rng.random() < 0.3))
    pairs = rng.sample(list(combinations(setting.variables, 2)), 5 if graph_class == "chain" else 4)
    graphs = list(oracle.graphs_on(graph_class, setting.variables, pairs))
    model = claims.model(setting, rng.choice(graphs))
    triples = [triple for triple in oracle.triples(setting.observed) if rng.random() < 0.7]
    absent = (f"not {a} adjacent {b}" for a, b in combinations(setting.variables, 2) if (a, b) not in pairs)
    left = [
        g
        for g in graphs
        if all(oracle.separated(g, [x], [y], z) == ((x, y, z) in model) for x, y, z in triples)
    ]
    return stated(setting, model, triples).where(*absent), left


def check_refutations(graph_class, seed):
    """On every edge of the class, so that nothing but the sections rules one out. Returns how many."""
    rng, refuted = Random(f"{graph_class} {seed}"), 0
    graph, model, setting = drawn(graph_class, "d", rng)
    problem = stated(setting, model, oracle.triples(setting.observed)).problem
    every = list(problem.graph_class.edges_among(setting.variables))
    refuter = sections.Sections(Requirements(problem), every)
    true = [sepsolve.has_edge(*e) if e in graph.edges else ~sepsolve.has_edge(*e) for e in every]
    assert not refuter.refutes(true, [], 10**7), graph
    for place, claim in rng.sample(list(enumerate(true)), 8):
        assert not refuter.refutes([claim], rng.sample(true, 5), 10**7), (graph, claim)
        if refuter.refutes([~claim], true[:place] + true[place + 1 :], 10**7):
            refuted += 1
            edges = set(graph.edges) ^ {every[place]}
            fits = oracle.in_class(graph_class, setting.variables, edges)
            assert not fits or claims.model(setting, frozenset(edges)) != model, (graph, claim)
            refuted -= not fits
    return refuted


@pytest.mark.parametrize("graph_class", ["chain", "reciprocal"])
def test_sections_refute_only_what_no_graph_meets(graph_class):
    assert sum(check_refutations(graph_class, seed) for seed in range(8))


def hurry(monkeypatch):
    """Returns a list that gains a word for each question that was deferred or refuted by sections."""
    events, find, refutes = [], finder.Finder.find, sections.Sections.refutes

    def finding(*arguments, **options):
        try:
            return find(*arguments, **options)
        except OutOfEffort:
            events.append("deferred")
            raise

    def refuting(self, claims, settled, effort):
        if refuted := refutes(self, claims, settled, 10**6):
            events.append("refuted")
        return refuted

    monkeypatch.setattr(finder, "QUICK", 1)
    monkeypatch.setattr(finder, "FEW_STATEMENTS", 0)
    monkeypatch.setattr(sections, "PER_CLAUSE", 0)
    monkeypatch.setattr(finder.Finder, "find", finding)
    monkeypatch.setattr(sections.Sections, "refutes", refuting)
    return events


def check_summary(graph_class, seed):
    models, graphs = small_set(graph_class, Random(f"summary {graph_class} {seed}"))
    summary, pairs = models.summary(), list(permutations(models.problem.frame.variables, 2))
    ancestries = [{pair for pair in pairs if oracle.leads(edges, *pair)} for edges in graphs]
    for tally, features in (summary.edges, list(map(set, graphs))), (summary.ancestors, ancestries):
        always, sometimes = ({f for f in some if f[0] != f[-1]} for some in (tally.always, tally.sometimes))
        assert always == set.intersection(*features), models.problem
        assert sometimes == set.union(*features) - always, models.problem


@pytest.mark.parametrize("graph_class", ["chain", "reciprocal"])
def test_a_hurried_summary_is_still_right(graph_class, monkeypatch):
    events = hurry(monkeypatch)
    for seed in range(6):
        check_summary(graph_class, seed)
    assert set(events) == {"deferred", "refuted"}
