"""Published results, and counts found by brute force from the moral-graph definition."""

import pytest

import sepsolve
from sepsolve import Graph, InputError, Models, equivalent, read_graph

CLASSES = ["undirected", "dag", "chain", "mag", "admg", "directed", "reciprocal", "path-diagram"]
KOSTER = "3 -> 1; 4 -> 2; 1 -> 2; 2 -> 1"
FIGURE_8 = "A <-> B; B -> C; C -> D; D -> C; E -> D"


@pytest.mark.parametrize(
    ("name", "graphs", "models"),
    [
        ("undirected", [8, 64], [8, 64]),
        ("dag", [25, 543, 29_281, 3_781_503], [11, 185, 8_782]),
        ("chain", [50, 1_688, 142_624], [11, 200]),
        ("mag", [56, 2_492], [11, 248]),
        ("admg", [200, 34_752], [11, 248]),
        ("directed", [64, 4_096, 1_048_576], [11, 194]),
        ("reciprocal", [116, 12_070, 5_521_624], [11, 206]),
        ("path-diagram", [512, 262_144], [11, 257]),
    ],
)
def test_whole_classes(name, graphs, models):
    sets = [Models(name, variables=range(n)) for n in range(3, 7)]
    assert [each.count() for each in sets[: len(graphs)]] == graphs
    assert [len(list(each.classes())) for each in sets[: len(models)]] == models


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        (KOSTER, [0, 0, 0, 0, 0, 2, 2, 18]),
        ("1 -> 2 -> 3 -> 4", [1, 4, 20, 7, 13, 7, 32, 19]),
        ("1 -> 2 -> 3 -> 4 -> 1", [1, 0, 17, 0, 0, 2, 81, 2]),
        ("1 -> 2 -- 3 <- 4", [0, 0, 1, 0, 0, 0, 1, 0]),
        ("1 -> 2 <-> 3 <- 4", [0, 0, 0, 4, 9, 0, 0, 9]),
        ("1 -> 2 -> 3 -> 4; 2 <-> 4", [0, 3, 8, 25, 330, 5, 12, 490]),
        ("1 -> 2 -> 3 -> 4; 1 -> 3; 1 -> 4; 2 -> 4", [1, 24, 75, 219, 18_639, 2_002, 5_246, 227_965]),
    ],
)
def test_equivalent_graphs(source, counts):
    assert [Models(name, like=source).count() for name in CLASSES] == counts


def test_figure_8():
    names = ["dag", "chain", "directed", "reciprocal", "path-diagram"]
    assert [Models(name, like=FIGURE_8).count() for name in names] == [0, 0, 6, 8, 54]
    separations = list(map(str, sepsolve.implied(FIGURE_8, all=True)))
    assert len(separations) == 18 and {"B _||_ E | A", "B _||_ E | A, C, D"} <= set(separations)


@pytest.mark.parametrize(
    ("number", "counts"),
    [
        (1, [4, 20, 7, 32]),
        (2, [8, 32, 46, 146]),
        (5, [0, 0, 2, 4]),
        (7, [0, 112, 12, 1_142]),
        (8, [0, 656, 175, 22_696]),
    ],
)
def test_feedback_networks(corpus, number, counts):
    source = read_graph(corpus / "tetrad-graph" / f"feedback_network{number}.txt")
    sets = [Models(name, like=source) for name in ("dag", "chain", "directed", "reciprocal")]
    assert [each.count() for each in sets] == [len(set(each)) for each in sets] == counts


@pytest.mark.parametrize("name", ["dag", "chain", "directed", "reciprocal"])
def test_every_public_model_is_decided(corpus, name):
    for path in [*corpus.glob("dagitty/*.dagitty"), *corpus.glob("tetrad-graph/feedback*")]:
        source = read_graph(path)
        if found := Models(name, like=source).decide():
            assert sepsolve.in_class(found, name) and equivalent(found, source), path
        else:
            assert all(line.formula.holds(source) for line in found.lines), path
            assert Models().where(str(found)).find() is None, path


def test_public_dags(corpus):
    sets = [
        Models(like=corpus / "dagitty" / f"{name}.dagitty")
        for name in ("shrier_platt_2008", "schipf_2010", "kampen_2014")
    ]
    assert [each.count() for each in sets] == [6, 13, 46]
    assert sets[2].ask("SUS ~> EGC").answer == "always"


def test_blau_and_duncan(corpus):
    dags, mags = (Models(name, like=corpus / "lavaan" / "blau_duncan.lav") for name in ("dag", "mag"))
    order = "tiers x1, x2 < y3 < y4 < y5"
    assert [each.count() for each in (dags, mags, dags.where(order), mags.where(order))] == [32, 267, 2, 20]
    assert mags.where(order).ask("y4 -> y5", share=True).share == 0.5


def test_kosters_examples():
    assert equivalent("1 -> 2 -> 3 -> 4 -> 1", "1 -- 2 -> 3 -- 4 -> 1 -> 4")
    implied = [
        [*map(str, sepsolve.implied(KOSTER + more, all=True))] for more in ("", "; 1 <-> 2", "; 3 -- 4")
    ]
    assert implied == [["3 _||_ 4", "3 _||_ 4 | 1, 2"], ["3 _||_ 4"], []]
    first, second, third = "1 -> 2 <- 3", "1 -> 2 -> 3 -> 2", "1 -> 2 -> 3 -> 1"
    assert not equivalent(first, second) and equivalent(second, third)


def test_a_diamond_is_not_its_mirror_image():
    result = equivalent("a -> b; a -> c; b -> d; c -> d", "a <- b; a <- c; b <- d; c <- d")
    assert result.witness == ("b", "c", ("a",), 1)


def test_arcs_that_every_mag_keeps():
    graphs = list(Models("mag", like="a -> b; b <-> c; d -> c"))
    assert len(graphs) == 4 and all(("b", "<->", "c") in graph.edges for graph in graphs)


def test_partly_directed_graphs():
    assert [("a", "->", "b") in g.edges for g in Models(like="pdag { a -> b; b -- c; a -- c }")] == [True] * 3
    assert list(Models(like="pdag { a -> b; c -> b; b -- d }")) == [Graph("a -> b <- c; b -> d")]
    for edges in ("a -> b; b -- c; d -> c", "a -- b -- c -- d -- a"):
        with pytest.raises(InputError, match="clash"):
            Models(like=f"pdag {{ {edges} }}").count()


def test_knowledge():
    assert Models(like="a -> b -> c").where("not a adjacent c").count() == 3
    problem = "a _||_ c; only; tiers b < a, c"
    assert Models("dag").where(problem).find() is None
    assert list(Models("mag").where(problem)) == [Graph("a <-> b <-> c")]
    assert [str(line) for line in Models().where("a -> b; a _||_ b").decide().lines] == ["a -> b", "a _||_ b"]


def test_hidden_causes_and_descendants_of_colliders():
    assert list(sepsolve.implied("latent u; a -> b -> c; u -> b; u -> c", all=True)) == []
    graph = Graph("a -> b; b <-> c; b -> d")
    assert [graph.separated("a", "c", given) for given in ([], "b", "d")] == [True, False, False]
