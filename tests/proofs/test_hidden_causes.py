"""Lines about the variables out of view rule out hidden causes, and never one that a graph has."""

import copy
from itertools import combinations, permutations
from pathlib import Path
from random import Random

import oracle
import pytest

import sepsolve
from sepsolve import Graph, Models
from sepsolve.encode.causes import CommonCause
from sepsolve.encode.window import DETOURS, HIDDEN_CAUSE, window_on
from sepsolve.proofs.argument import argue
from sepsolve.proofs.certificate import Certificate, read_certificate
from sepsolve.proofs.verifying import verify
from sepsolve.reasons import certify
from sepsolve.search.tester import Viewer

WITH_ARROWS = ["dag", "chain", "directed", "reciprocal", "transitive-dag"]
BYSTANDERS = [f"u{i}" for i in range(8)]
# Only a common cause can join a and b, and each other variable is independent of one of them.
CAUSELESS = "\n".join(
    [
        "not p _||_ a | s; not q _||_ b | s; not a _||_ b | s",
        "p _||_ b | s; q _||_ a | s; p _||_ s; q _||_ s",
        *(f"{u} _||_ {'ab'[i % 2]} | s" for i, u in enumerate(BYSTANDERS)),
    ]
)


def check_admitted(graph_class, seed):
    """Returns for how many pairs the law rules a hidden cause out."""
    rng = Random(f"{graph_class} {seed}")
    variables = "abcdefg"[: rng.randint(5, 7)]
    inside = sorted(rng.sample(variables, rng.choice([3, 4, 4])))
    latent = [rng.choice(variables)] * (rng.random() < 0.15)
    edges = oracle.random_edges(graph_class, variables, rng, rng.randint(4, 11))
    observed = [v for v in variables if v not in latent]
    viewer = Viewer(window_on(Models(graph_class, variables=observed, latent=latent).problem, inside))
    lines = [
        sepsolve.independent(x, y, z)
        if oracle.separated(edges, [x], [y], z)
        else ~sepsolve.independent(x, y, z)
        for x, y, z in oracle.triples(observed)
        if set(inside).issuperset(z)
    ]
    for pair in combinations(inside, 2):
        for e in oracle.edges_between(graph_class, *pair):
            lines.append(sepsolve.has_edge(*e) if e in edges else ~sepsolve.has_edge(*e))
    literals, window = list(map(viewer.literal, lines)), viewer.window
    for pair in permutations(inside, 2):
        window.state((HIDDEN_CAUSE, *pair))
        window.state((DETOURS, *pair))
    arcs = {
        there: shares_a_cause(edges, inside, e[0], e[2])
        for e, there in window.through.edges.items()
        if e[1] == "<->"
    }
    assert viewer.prover.satisfy([*literals, *(arc for arc in arcs if arcs[arc])]), (edges, inside, latent)
    return sum(not viewer.prover.satisfy([*literals, arc]) for arc in arcs if not arcs[arc])


def shares_a_cause(edges, inside, a, b):
    def causes(v):
        usable = [e for e in edges if set(e[::2]) & set(inside) <= {v} and e[:2] != (v, "->")]
        parents, before = oracle.links(usable, ["->"]), oracle.links(usable, ["->", "--"])
        return oracle.closure({p for w in oracle.closure([v], before) for p in parents[w]}, before) - {v}

    return not causes(a).isdisjoint(causes(b))


@pytest.mark.parametrize("seeds", [8, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("graph_class", [*WITH_ARROWS, "undirected"])
def test_the_law_admits_every_graph_with_its_own_hidden_causes(graph_class, seeds):
    assert sum(check_admitted(graph_class, seed) for seed in range(seeds)) or graph_class == "undirected"


@pytest.mark.parametrize(
    ("graph_class", "separation"),
    [("admg", "d"), ("mag", "d"), ("selection-mag", "d"), ("directed", "sigma")],
)
def test_it_is_no_law_where_an_arc_needs_no_cause(graph_class, separation):
    problem = Models(graph_class, variables=list("abc"), separation=separation).problem
    assert not window_on(problem, "ab").admits((HIDDEN_CAUSE, "a", "b"))


@pytest.fixture(scope="module")
def stored():
    return read_certificate(Path(__file__).with_name("version-2") / "hidden-cause.json")


def changed(certificate, change):
    """The verdict after the same change to the problem and to the conflict."""
    data = copy.deepcopy(certificate.data)
    data["problem"]["lines"], data["conflict"] = change(data["problem"]["lines"]), change(data["conflict"])
    return verify(Certificate(data))


@pytest.mark.parametrize("graph_class", ["dag", "chain"])
def test_a_conflict_is_certified_by_the_law(graph_class):
    certificate = certify(Models(graph_class).where(CAUSELESS))
    proof = certificate.data["proof"]
    assert HIDDEN_CAUSE in {law for law, *_ in proof["laws"]}
    assert set(proof["window"]).isdisjoint(BYSTANDERS)
    assert certificate.data["version"] == 2
    assert verify(certificate)


@pytest.mark.parametrize("u", BYSTANDERS)
def test_each_bystander_needs_its_line(stored, u):
    assert changed(stored, list)
    assert not changed(stored, lambda lines: [line for line in lines if not line.startswith(u)])
    assert not changed(stored, lambda lines: ["not " * line.startswith(u) + line for line in lines])


@pytest.mark.parametrize("line", ["", "latent w", "w _||_ p", "w _||_ p | u0", "w _||_ u0", "not w _||_ a"])
def test_one_more_variable_might_be_the_cause(stored, line):
    def widened(lines):
        return [*(old + ", w" * old.startswith("variables") for old in lines), line]

    graph = Graph("p -> a <- w -> b <- q", [*BYSTANDERS, "s"], latent=["w"] * line.startswith("latent"))
    assert graph in Models().where("\n".join(widened(stored.data["conflict"])))
    assert "encoding" in changed(stored, widened).reason


def test_an_argument_dismisses_the_cause_in_a_step_of_its_own():
    lines = [f"{u} _||_ {'ab'[i % 2]} | {'pq'[i % 2]}" for i, u in enumerate(BYSTANDERS)]
    models = Models("dag").where("not p _||_ a; not q _||_ b; not a _||_ b; p _||_ b; q _||_ a", *lines)
    conflict = models.decide()
    steps = argue(conflict).steps
    assert steps[-1].kind == "contradiction"
    assert {n for step in steps for n in step.lines} == set(range(1, len(conflict.lines) + 1))
    denied = (~step.claim for step in steps if step.kind == "deduction" and len(step.lines) >= len(lines))
    assert any(isinstance(claim, CommonCause) and {claim.a, claim.b} == {"a", "b"} for claim in denied)
