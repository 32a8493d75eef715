import copy
import json
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import claims
import oracle
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from sepsolve import Conflict, Graph, InputError, Models, independent
from sepsolve.encode.sparse import SparseWindow
from sepsolve.encode.window import window_on
from sepsolve.errors import Note
from sepsolve.graphs.tables import CONNECTING
from sepsolve.graphs.walks import Trace
from sepsolve.proofs import certifying
from sepsolve.proofs.certificate import Certificate, read_certificate
from sepsolve.proofs.certifying import certificate_of
from sepsolve.proofs.membership import Membership
from sepsolve.proofs.verifying import verify
from sepsolve.reasons import certify, certify_equivalence
from sepsolve.search.refiner import OutOfEffort

RING = "1 -- 2 -- 3 -- 4 -- 5 -- 1"


@pytest.fixture(scope="module")
def proposition(koster):
    return certify(Models("chain", like=koster))


def edited(certificate, *path, to):
    """The verdict on the certificate after one part has been passed through `to`."""
    data = parent = copy.deepcopy(certificate.data)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = to(parent[path[-1]])
    return verify(Certificate(data))


def replaced(certificate, old, new):
    assert old in str(certificate)
    return verify(Certificate(json.loads(str(certificate).replace(old, new))))


def test_proposition_5_4(proposition, tmp_path):
    proposition.write(tmp_path / "proof.json")
    verdict = verify(tmp_path / "proof.json")
    assert verdict
    assert "class chain" in verdict.statement
    assert any("dratify" in part for part in verdict.trusted)


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("version-*/*.json")), ids=lambda p: p.stem)
def test_stored_certificates_stay_valid(path):
    assert verify(path)


@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_route_certifies(defeats, size):
    for models, _ in defeats(4, size, 8):
        assert verify(certify(models))


@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_claims_are_certified_just_if_brute_force_agrees(graph_class):
    rng = random.Random(graph_class)
    for _ in range(4):
        setting = claims.random_setting(graph_class, rng)
        text, graphs = claims.random_problem(setting, rng, most=150)
        claim, holds = claims.formula(setting, rng)
        outcomes = frozenset(map(holds, graphs))
        certificate = certify(Models().where(text), claim)
        if len(outcomes) == 2:
            assert certificate is None
        else:
            assert verify(certificate)
            expected = "impossible" if not outcomes else "always" if True in outcomes else "never"
            assert certificate.data["answer"] == expected


@pytest.fixture
def sparsely(monkeypatch):
    """Every proof is made on the edges that the problem leaves, as if no window would do."""

    def give_up(problem, conflict, lines, answer, effort):
        assert effort
        raise OutOfEffort

    monkeypatch.setattr(certifying, "FEW_LINES", -1)
    monkeypatch.setattr(certifying, "local_conflict", lambda *_: [])
    monkeypatch.setattr(certifying, "_in_a_window", give_up)


@pytest.mark.usefixtures("sparsely")
@pytest.mark.parametrize("graph_class", oracle.SIGNS)
def test_sparse_proofs_of_claims_agree_with_brute_force(graph_class):
    test_claims_are_certified_just_if_brute_force_agrees(graph_class)


@pytest.mark.usefixtures("sparsely")
def test_sparse_proofs_of_conflicts(defeats):
    for models, _ in defeats(5, 6, 12):
        assert "no edge" in str(verify(certify(models)))


@pytest.mark.parametrize("graph_class", ["dag", "chain", "mag"])
def test_a_claim_that_rests_on_a_long_path(graph_class):
    source = Graph([("a", "->", 0), ("b", "->", 0), *((v, "->", v + 1) for v in range(48))])
    certificate = certify(
        Models(graph_class, like=source), "48 ~> a" if graph_class == "chain" else "0 ~> 48"
    )
    assert verify(certificate)
    assert not edited(certificate, "problem", "like", "edges", to=lambda edges: [*edges, ["a", "->", "b"]])


def test_a_sparse_proof_leaves_out_only_edges_that_the_problem_rules_out(sparsely):
    certificate = certify(Models("dag", like="a -> b; variables a, b, c"), "a ~> c")
    assert certificate.data["conflict"][2:] == ["a ~> c"]
    assert verify(certificate)
    assert not edited(certificate, "problem", "like", "edges", to=lambda edges: [*edges, ["b", "->", "c"]])
    assert not edited(certificate, "problem", "like", to=lambda _: None)
    certificate = certify(Models("dag").where("a, b _||_ c"), "a ~> c")
    assert verify(certificate)
    for weaker in ("a _||_ c", "not a, b _||_ c", "a, b _||_ c or a -> b"):
        assert not edited(certificate, "problem", "lines", -1, to=lambda _: weaker)


def test_a_line_is_kept_if_the_proof_uses_only_its_walks():
    window = SparseWindow(Models(variables=list("abc")).problem)
    lines = [window.built(window.may, independent("a", y)) for y in "bc"]
    other = window.built(window.may, independent("b", "c"))
    assert window.needed([[lines[1]]]) == set(lines)
    assert window.needed([[window.all([other, window.inputs["a -> b"]]), 1]]) == {other}


def test_a_conflict_of_over_a_hundred_lines_on_sixty_variables():
    lines = [f"v{i} inseparable v{i + 1}" for i in range(59)] + ["v0 -> v1", "v59 -> v58"]
    lines += (f"v{i} _||_ v{i + 2} | v{i + 1}" for i in range(58))
    problem = Models("dag").where("; ".join(lines)).problem
    certificate = certificate_of(problem, Conflict(problem))
    assert verify(certificate)
    assert len(certificate.data["proof"]["cnf"]) < 20 * len(lines)


def test_dismissing_every_source_takes_few_laws():
    lines = "not b _||_ c; p0 _||_ b; p1 _||_ c; not c _||_ p0; not b _||_ p1; "
    certificate = certify(
        Models("dag").where(lines + "; ".join(f"not u{i} _||_ p{i % 2}" for i in range(36)))
    )
    assert verify(certificate)
    assert len(certificate.data["proof"]["laws"]) < 4 * 40


def test_a_planted_obstruction_gets_a_small_certificate(planted):
    graph, near = planted
    certificate = certify(Models("chain", like=graph))
    assert verify(certificate)
    assert set(certificate.data["proof"]["window"]) <= near


def test_a_conflict_that_names_thirty_variables():
    others = "; ".join(f"u{i} _||_ {'bc'[i % 2]}" for i in range(26))
    lines = f"a _||_ c; b _||_ d; not a _||_ b; not b _||_ c; not c _||_ d; {others}"
    problem = Models("chain").where(lines).problem
    assert verify(certificate_of(problem, Conflict(problem)))


@pytest.mark.parametrize(
    "lines",
    [
        "tiers a < d, c < b; c ~> a",
        "class directed; separation sigma; a inseparable b; not b inseparable a",
        "class reciprocal; b ~> a; b ~> c; a _||_ c",
        "class admg; latent u; u -> a; u -> b; not a inseparable b",
    ],
)
def test_variables_out_of_view(lines):
    certificate = certify(Models(variables=list("abcde")).where(lines))
    assert "detour" in " ".join(verify(certificate).trusted)


def test_equivalence_with_a_latent_variable():
    assert verify(certify_equivalence("latent u; a <- u -> b <- c", "a -> b <- c"))


def test_only_is_certified_and_cannot_be_loosened():
    certificate = certify(Models("dag").where("a _||_ c; only; tiers b < a, c"))
    assert verify(certificate)
    assert "does not follow" in edited(certificate, "problem", "only", to=lambda _: []).reason
    assert (
        "does not follow" in edited(certificate, "problem", "only", 0, to=lambda s: [*s, "b _||_ a"]).reason
    )


def test_a_possible_problem_has_no_certificate(koster):
    assert certify(Models("directed", like=koster)) is None


def test_soft_lines_are_refused():
    with pytest.raises(InputError, match="soft"):
        certify(Models().where("a -> b @ 1"), "a -> b")


def test_a_truncated_proof_is_rejected():
    certificate = certify(Models("dag", like=RING))
    for length in range(len(certificate.data["proof"]["drat"])):
        assert not edited(certificate, "proof", "drat", to=lambda steps: steps[:length])
    assert "does not follow" in edited(certificate, "proof", "drat", to=lambda _: ["0"]).reason


def test_a_dropped_or_changed_conflict_line_is_rejected(proposition):
    for i in range(2, len(proposition.data["conflict"])):
        assert not edited(proposition, "conflict", to=lambda lines: lines[:i] + lines[i + 1 :])
        assert "does not follow" in edited(proposition, "conflict", i, to=lambda line: f"not {line}").reason
        assert not edited(proposition, "conflict", i, to=lambda _: "1 inseparable 2")  # true, but no help


@pytest.mark.parametrize("other", ["directed", "reciprocal", "path-diagram", "nonsense"])
def test_a_changed_class_is_rejected(proposition, other):
    assert not replaced(proposition, "class chain", f"class {other}")
    assert not edited(proposition, "problem", "lines", 0, to=lambda _: f"class {other}")


def test_a_changed_source_graph_is_rejected(proposition):
    for change in (lambda edges: edges[:2], lambda edges: [*edges, ["3", "->", "4"]]):
        assert "does not follow" in edited(proposition, "problem", "like", "edges", to=change).reason


def test_a_sound_proof_of_another_formula_is_rejected(proposition):
    other = certify(Models("dag", like="1 -- 2 -- 3 -- 4 -- 1"))
    assert not edited(proposition, "proof", to=lambda _: other.data["proof"])
    forged = {"variables": ["1 -> 2"], "cnf": [[1], [-1]], "drat": ["0"]}
    assert "does not belong" in edited(proposition, "proof", to=lambda proof: proof | forged).reason


def test_a_deleted_clause_does_not_let_the_proof_deny_what_it_implied():
    certificate = certify(Models().where("a -> b; not a adjacent b"))
    possible = ["class dag", "variables a, b, c", "a -> b", "not a -> b or b -> c"]
    proof = {
        "window": ["a", "b", "c"],
        "laws": [],
        "variables": ["a -> b", "b -> c", {"and": [1, -2]}],
        "cnf": [[1], [-3], [3, -1, 2]],
        "drat": ["d 3 -1 2 0", "-2 0", "0"],
    }
    subject = {"problem": {"lines": possible, "only": [], "like": None}, "conflict": possible}
    assert (
        "step 2 does not follow" in verify(Certificate(certificate.data | subject | {"proof": proof})).reason
    )


def test_the_law_of_triples_is_not_taken_where_a_latent_variable_is_given():
    """In a <- u -> m -> b, u separates a from b, though m is inseparable from both and anterior to b."""
    certificate = certify(Models().where("variables a, m, b; latent u; a -> b; b -> a"))
    laws = [["triple", "a", "b", "m", "u"]]
    forged = {"window": ["a", "m", "b", "u"], "laws": laws}
    assert "no law" in (edited(certificate, "proof", to=lambda proof: proof | forged).reason or "")


def test_a_changed_claim_or_answer_is_rejected():
    certificate = certify(Models(like="a -> c <- b; c -> d"), "c -> d")
    assert "c -> d holds in every graph" in verify(certificate).statement
    assert not edited(certificate, "answer", to=lambda _: "never")
    assert not edited(certificate, "answer", to=lambda _: "impossible")
    assert not edited(certificate, "claim", to=lambda _: "d -> c")


@pytest.mark.parametrize("graph_class", ["admg", "reciprocal"])
def test_every_accepted_clause_is_true_in_every_graph(graph_class):
    """Random clauses over edges and walks, against their meaning in each graph on three variables."""
    rng, variables = random.Random(graph_class), tuple("abc")
    window = window_on(Models(graph_class, variables=variables).problem, variables)
    window.may(independent("a", "c", "b"))
    edges = {" ".join(edge): edge for edge in window.edges}
    places = [(v, state) for v in variables for state in ("T", "H", "K", "end")]
    meanings = [*edges, *({"walks": "connects from a #1", "at": v, "state": state} for v, state in places)]
    meanings += ({"and": [rng.randint(1, len(edges)), len(edges) + rng.randint(1, 12)]} for _ in range(10))
    cases = []
    for graph in oracle.graphs(graph_class, variables):
        trace = Trace(CONNECTING, Graph(graph, variables).steps, "a", "b")
        true = [None, *(edge in graph for edge in edges.values())]
        true += (
            v in trace.arrived if s == "end" else (v, "THK".index(s)) in trace.entered for v, s in places
        )
        true += [all(true[i] for i in gate["and"]) for gate in meanings[-10:]]
        cases.append({i if value else -i for i, value in enumerate(true) if i})
    encoding, accepted = Membership(window, [], meanings), 0
    for _ in range(4000):
        clause = [rng.choice([v, v, -v]) for v in rng.sample(range(1, len(meanings) + 1), rng.randint(1, 8))]
        if clause in encoding:
            accepted += 1
            assert all(case.intersection(clause) for case in cases), clause
    assert 400 < accepted < 3600


def test_malformed_parts_are_invalid_and_nothing_is_written(proposition, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    junk = [None, 7, "x.sep", [], [[]], ["x"], [[10**30]], [[True]], {}, [{}], [{"and": [99]}], [{"and": 1}]]
    paths = [("answer",), ("problem",), ("conflict",), ("proof",), ("problem", "lines"), ("problem", "like")]
    paths += [("proof", key) for key in ("window", "variables", "cnf", "drat")]
    for path in paths:
        for value in junk:
            assert not edited(proposition, *path, to=lambda _: value), (path, value)
    for law in ([], ["detours"], ["transitivity", "1", "1"], ["triple", "1", "2", "3", "1"], ["x", "1", "2"]):
        assert "no law" in edited(proposition, "proof", "laws", to=lambda _: [law]).reason
    assert not edited(proposition, "proof", "drat", to=lambda _: [f"{10**12} 0", "0"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "sepsolve certificate", "ver', "no whole certificate"),
        ('{"variables": []}', "no certificate"),
        ('{"format": "sepsolve certificate", "version": 3}', "version 3"),
        ("[" * 100_000, "nested"),
        ("1" * 100_000, "no certificate"),
        ('{"format": "sepsolve certificate", "version": 1, "problem": {}, "problem": {}}', "twice"),
    ],
    ids=["cut", "graph", "version", "deep", "number", "repeat"],
)
def test_other_files_are_bad_input(text, cause, tmp_path):
    (tmp_path / "x").write_text(text)
    with pytest.raises(InputError, match=cause):
        verify(tmp_path / "x")


def test_the_formula_is_dimacs_that_another_solver_refutes(proposition):
    with Solver("cadical195", CNF(from_string=proposition.dimacs()).clauses) as solver:
        assert not solver.solve()
    assert proposition.drat().split()[-1] == "0"


def test_verifying_loads_no_search_and_no_solver(proposition, tmp_path):
    proposition.write(tmp_path / "c")
    code = "import sys; from sepsolve.proofs.verifying import verify; assert verify('c'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert not [name for name in loaded if name.startswith(("sepsolve.search", "sepsolve.solvers", "pysat"))]


@pytest.mark.parametrize(
    ("graph_class", "separation"), [("chain", "d"), ("directed", "d"), ("directed", "sigma")]
)
def test_equivalence_is_certified(graph_class, separation):
    rng, variables = random.Random(5), tuple("abcd")
    edges = oracle.random_edges(graph_class, variables, rng, 4)
    graphs = Models(graph_class, like=Graph(edges, variables), separation=separation).sample(3, seed=1)
    for first, second in combinations(graphs, 2):
        certificate = certify_equivalence(first, second, separation)
        assert verify(certificate)
        assert not edited(certificate, "graphs", 1, "edges", to=lambda _: [])
    assert certify_equivalence(graphs[0], graphs[0].variant(()), separation) is None


def arrows(pairs):
    return Graph([(a, "->", b) for a, b in pairs])


def feedback(swapped):
    """Fifteen two-cycles in a row, with arcs between them. No theorem covers it."""
    edges = []
    for i in range(15):
        a, b = (f"b{i}", f"a{i}") if swapped else (f"a{i}", f"b{i}")
        edges += [f"a{i} -> b{i} -> a{i}", f"p{i} -> {a}", f"q{i} -> {b}", f"a{i} -> p{i + 1} <-> q{i + 1}"]
    return Graph("; ".join(edges))


BAND = [(a, b) for a, b in combinations(range(20), 2) if b - a < 4]
TREE = [(v // 3, v + 1) for v in range(60)]
LARGE = {
    "ring": (arrows((v, (v + 1) % 60) for v in range(60)), arrows(((v + 1) % 60, v) for v in range(60))),
    "band": (arrows(BAND), arrows((b, a) for a, b in BAND)),
    "tree": (arrows(TREE), Graph([(a, "--", b) for a, b in TREE])),
    "feedback": (feedback(False), feedback(True)),
}


@pytest.mark.parametrize("shape", LARGE)
def test_large_equivalence_has_a_proof_that_trusts_no_theorem(shape):
    certificate = certify_equivalence(*LARGE[shape])
    verdict = verify(certificate)
    assert verdict
    assert not any("theorem" in part for part in verdict.trusted)
    with Solver("cadical195", CNF(from_string=certificate.dimacs()).clauses) as solver:
        assert not solver.solve()
    for side in (0, 1):
        assert not edited(certificate, "graphs", side, "edges", to=lambda edges: edges[1:])


def test_a_changed_invariant_is_rejected():
    certificate = certify_equivalence("a -> b -> c -> d", "a <- b <- c <- d")
    for i in range(len(certificate.data["proof"]["invariant"])):
        assert not edited(certificate, "proof", "invariant", to=lambda lemmas: lemmas[:i] + lemmas[i + 1 :])
    for junk in (None, [[]], [[1]], [[10**9]], [["x"]], [7]):
        assert not edited(certificate, "proof", "invariant", to=lambda _: junk)
    assert "does not follow" in edited(certificate, "proof", "drat", to=lambda _: ["0"]).reason


def test_a_proof_of_another_equivalence_is_rejected():
    other = certify_equivalence("a -> b -> c", "a <- b -> c").data["proof"]
    assert not edited(certify_equivalence("a -> b <- c", "a <-> b <-> c"), "proof", to=lambda _: other)


def test_a_proof_without_an_invariant_is_still_checked():
    certificate = read_certificate(Path(__file__).with_name("version-1") / "equivalent.json")
    assert not edited(certificate, "graphs", 1, "edges", to=lambda edges: edges[1:])


@pytest.mark.parametrize("limit", ["PROVED_SIZE", "PROOF_EFFORT"])
def test_past_its_limits_an_equivalence_rests_on_anchors(limit, monkeypatch):
    monkeypatch.setattr(certifying, limit, 10)
    path = [(i, i + 1) for i in range(60)]
    with pytest.warns(Note, match="no DRAT proof"):
        certificate = certify_equivalence(arrows(path), arrows((b, a) for a, b in path))
    assert any("anchors" in part for part in verify(certificate).trusted)
    assert "differ" in edited(certificate, "graphs", 0, "edges", 5, to=lambda edge: edge[::-1]).reason
    with pytest.raises(InputError, match="theorem"):
        certificate.dimacs()
    assert "proof" in certify_equivalence(*["a <-> b; b -> c -> d -> c; e -> d; f -> e"] * 2).data


def test_anchors_do_not_pass_for_a_proof_where_the_theorem_fails():
    graph = Graph("a <-> b; b -> c; c -> d; d -> c; e -> d")
    data = certify_equivalence(graph, graph).data
    assert verify(Certificate(data))
    assert "anchors" in verify(Certificate({key: data[key] for key in data if key != "proof"})).reason


def test_no_certificate_is_written_about_no_variables():
    with pytest.raises(InputError, match="graph with no variables"):
        certify_equivalence(Graph(), Graph())
    with pytest.raises(InputError, match="problem with no variables"):
        certify(Models(like=Graph()), "max edges 0")
