from itertools import pairwise

import networkx as nx
import pytest

from sepsolve import Graph, InputError, Models
from sepsolve.formats.objects import as_graph, as_model, from_matrix, to_networkx
from sepsolve.formats.reading import parse_model, parse_problem
from sepsolve.formats.writing import write

MIXED = Graph("latent u; selected s; variables a b c z; u -> a -> b <-> a; b -- c -> s")


def test_text_and_paths(tmp_path):
    (path := tmp_path / "g.dot").write_text("digraph { a -> b }")
    assert as_graph(path) == as_graph("b ~ a") == Graph("a -> b")
    assert as_graph(MIXED) is MIXED
    with pytest.raises(InputError, match="read_graph"):
        as_graph(str(path))
    with pytest.raises(InputError, match="type int"):
        as_graph(3)


def test_networkx():
    assert as_graph(nx.path_graph(3)) == Graph("0 -- 1 -- 2")
    assert as_graph(nx.DiGraph([(0, 1), (1, 0)])) == Graph("0 -> 1 -> 0")
    assert Models(like=nx.path_graph(3, nx.DiGraph)).count() == 3
    assert as_graph(to_networkx(MIXED)) == MIXED
    assert nx.is_d_separator(to_networkx("a -> b -> c"), "a", "c", "b")
    assert type(to_networkx("a -- b")) is nx.Graph
    with pytest.raises(InputError, match="two nodes"):
        as_graph(nx.DiGraph([(1, "1")]))


def test_matrices():
    np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    array = np.array([[0, 1], [0, 0]])
    assert (
        from_matrix(array, "adjacency") == from_matrix(array.astype(bool), "adjacency") == Graph("X1 -> X2")
    )
    assert from_matrix(array, "pcalg-cpdag", names=["a", "b"]) == Graph("b -> a")
    assert from_matrix(pd.DataFrame(array, columns=["a", "b"]), "adjacency") == Graph("a -> b")
    assert from_matrix(pd.DataFrame([[0, 0], [0, 1]], ["b", "a"], ["a", "b"]), "adjacency") == Graph("a -> b")
    assert from_matrix([[0, 4], [5, 0]], "causal-learn") == Graph("X1 -> X2 <-> X1")
    with pytest.raises(InputError, match="coding"):
        as_graph(array)
    for bad in (np.zeros((2, 3)), np.zeros(2), np.zeros((2, 2, 2)), np.full((2, 2), np.nan)):
        with pytest.raises(InputError):
            from_matrix(bad, "adjacency")


def test_pgmpy():
    base, models = pytest.importorskip("pgmpy.base"), pytest.importorskip("pgmpy.models")
    assert as_graph(base.DAG([("u", "a")], latents={"u"})) == Graph("latent u; u -> a")
    assert as_graph(base.ADMG([("a", "b")], [("a", "b")])) == Graph("a -> b <-> a")
    assert as_graph(base.MAG([("b", "a", "-", ">"), ("a", "c", ">", ">")])) == Graph("b -> a <-> c")
    assert as_graph(models.DiscreteMarkovNetwork([("a", "b")])) == Graph("a -- b")
    sem = models.SEMGraph([("f", "a"), ("f", "b")], latents=["f"], err_corr=[("a", "b")])
    assert as_graph(sem) == Graph("latent f; a <- f -> b <-> a")
    dag = base.DAG([("a", "b"), ("b", "c c")])
    assert Models(like=dag.to_pdag()).count() == 3
    (line,) = parse_problem(str(dag.get_independencies())).lines
    assert set(line.formula.names()) == {"a", "b", "c c"} and line.formula.given == ("b",)


def test_causal_learn():
    pytest.importorskip("causallearn")
    import numpy as np
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.search.ConstraintBased.PC import pc

    data = np.random.default_rng(1).normal(size=(2000, 3))
    data[:, 2] += data[:, 0] + data[:, 1]
    assert as_graph(pc(data, show_progress=False)) == Graph("X1 -> X3 <- X2")
    pag, _ = fci(data, show_progress=False)
    assert as_model(pag) == parse_model(str(pag)) == parse_model("pag { X1 X2 X3 X1 @-> X3 <-@ X2 }")


def test_graphviz_reads_our_dot():
    pygraphviz = pytest.importorskip("pygraphviz")
    names = ['say "no"', "a\\b", "<b>&amp;", "é; -> }"]
    graph = Graph([(a, "->", b) for a, b in pairwise(names)])
    drawn = pygraphviz.AGraph(string=write(graph, "dot"))
    assert Graph([(a, "->", b) for a, b in drawn.edges()]) == graph
    assert parse_model(drawn.string()) == graph
