"""Files that other tools wrote, checked against those tools where they are installed."""

import re

import pytest

from sepsolve import Graph, InputError
from sepsolve.formats.capacity import links_of
from sepsolve.formats.objects import as_graph
from sepsolve.formats.reading import read_graph, read_model, read_passage
from sepsolve.formats.writing import write
from sepsolve.graphs.pattern import sign


def signs_of(model):
    return {(a, sign(x, y), b) for link in links_of(model) for a, x, y, b in (link, link[::-1])}


def test_networks_have_their_published_sizes(corpus):
    sizes = re.findall(r"(?m)^\| (\S+) .* (\d+) nodes, (\d+) arcs", (corpus / "SOURCES.md").read_text())
    assert len(sizes) == 13
    for name, nodes, arcs in sizes:
        graph = read_graph(corpus / name)
        assert (len(graph.variables), len(graph.edges)) == (int(nodes), int(arcs))


@pytest.mark.parametrize("name", ["asia", "alarm"])
def test_a_matrix_and_a_bif_file_of_one_network(corpus, name):
    matrix = read_graph(corpus / f"adjacency-other/benchpress_{name}.csv", "adjacency")
    assert matrix == read_graph(corpus / f"bif/{name}.bif")


def test_matrices_need_their_coding(corpus):
    paths = [
        p
        for folder in ("adjacency-other", "causal-learn-matrix", "pcalg-amat")
        for p in (corpus / folder).iterdir()
    ]
    assert len(paths) == 18
    for path in paths:
        with pytest.raises(InputError, match="--from"):
            read_model(path)
        coding = {"adjacency-other": "adjacency", "causal-learn-matrix": "causal-learn"}.get(path.parent.name)
        model = read_model(path, coding := coding or "pcalg-" + path.suffixes[-2][1:])
        if path.name != "mvpc_dag_matrix.csv":  # it has weights
            size = len(model.variables)
            ours, theirs = (
                [re.split("[ ,]", row.strip())[-size:] for row in text.strip().splitlines()[-size:]]
                for text in (write(model, coding), path.read_text())
            )
            assert ours == theirs


def test_knowledge_files(corpus):
    found = {path.stem: read_passage(path) for path in corpus.glob("tetrad-knowledge/*")}
    assert len(found) == 8 and all(passage.lines for passage in found.values())
    assert len(found["sachs_tiers"].lines) == 9 * 11
    required = Graph([line.formula.edge for line in found["sachs_required"].lines])
    assert required == read_graph(corpus / "tetrad-graph/sachs_ground_truth.txt")


def tetrad_files(corpus):
    return [path for path in sorted(corpus.glob("tetrad-graph/*")) if path.stem != "charity_ccd"]


def test_tetrad_files_keep_every_edge(corpus):
    for path in tetrad_files(corpus):
        assert len(links_of(read_model(path))) == len(re.findall(r"(?m)^\d+\. ", path.read_text()))
    with pytest.raises(InputError, match="CCD"):
        read_model(corpus / "tetrad-graph/charity_ccd.txt")


def test_tetrad_files_against_causal_learn(corpus, tmp_path):
    module = pytest.importorskip("causallearn.utils.TXT2GeneralGraph")
    from sepsolve.formats.objects import as_model

    # It reads neither commas, nor feedback between two variables, nor anything after the edges.
    for path in (p for p in tetrad_files(corpus) if "feedback" not in p.name):
        ours = read_model(path)
        (tmp_path / "g").write_text(re.split(r"\n(?:Graph (?:Node )?Attr|Ambiguous)", path.read_text())[0])
        theirs = as_model(module.txt2generalgraph(tmp_path / "g"))
        assert (ours.variables, signs_of(ours)) == (theirs.variables, signs_of(theirs)), path.name


def test_bif_against_pgmpy(corpus):
    readwrite = pytest.importorskip("pgmpy.readwrite")
    for path in sorted(corpus.glob("bif/*")):
        assert read_graph(path) == as_graph(readwrite.BIFReader(str(path)).get_model())


def test_dot_against_graphviz(corpus):
    pygraphviz = pytest.importorskip("pygraphviz")
    for path in sorted(corpus.glob("dot/*")):
        drawn = pygraphviz.AGraph(str(path))
        edges = [(e[0], {"both": "<->", "none": "--"}.get(e.attr["dir"], "->"), e[1]) for e in drawn.edges()]
        assert read_graph(path) == Graph(edges, drawn.nodes())


def check_against_r(run_r, package, code, paths):
    """The tool reads each file, and what we write for it, as we do. It prints variables and edges."""
    graphs = [read_graph(path) for path in paths]
    texts = [path.read_text() for path in paths] + [write(graph, package) for graph in graphs]
    assert graphs
    for graph, items in zip(graphs * 2, run_r(package, code, texts), strict=True):
        parts = [item.split("|") for item in items]
        roles = ([part[1] for part in parts if part[0] == role and len(part) == 2] for role in "VLS")
        assert graph == Graph([part for part in parts if len(part) == 3], *roles)


def test_against_dagitty(corpus, run_r):
    code = """g <- dagitty(text); e <- edges(g)
    c(sprintf("V|%s", names(g)), sprintf("L|%s", latents(g)), paste(e$v, e$e, e$w, sep = "|"),
      sprintf("S|%s", sub(" .*", "", grep("selected", strsplit(g, "\\n")[[1]], value = TRUE))))"""
    check_against_r(run_r, "dagitty", code, sorted(corpus.glob("dagitty/*.dagitty")))


def test_against_bnlearn(corpus, run_r):
    code = """g <- model2network(text)
    c(sprintf("V|%s", nodes(g)), paste(arcs(g)[, 1], "->", arcs(g)[, 2], sep = "|"))"""
    check_against_r(run_r, "bnlearn", code, sorted(corpus.glob("bnlearn-modelstring/*")))


def test_prose_before_a_graph(corpus):
    stem = corpus / "dagitty/user_obesity_atelectasis"
    assert read_graph(f"{stem}_with_preamble.txt") == read_graph(f"{stem}.dagitty")
