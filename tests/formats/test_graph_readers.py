import subprocess
import sys

import pytest
from hypothesis import given, settings, strategies as st

from sepsolve import Graph, InputError, Note
from sepsolve.formats.catalogue import CODINGS, FORMATS, WRITABLE
from sepsolve.formats.reading import one_graph, parse_model
from sepsolve.formats.recognition import format_of
from sepsolve.formats.writing import write

TETRAD = "Graph Nodes:\na;b;c;d\n\nGraph Edges:\n"
BIF = (
    "network n {\n}\nvariable a {\n type discrete [ 2 ] { y, n };\n}\nvariable b { }\nprobability ( a ) { }\n"
)
GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{}</graphml>'

READ = [
    ("dag { a -> {b -> c} }", "a -> b; a -> c; b -> c"),
    ("DAG g { {a b} -> {c d} }", "a -> c; a -> d; b -> c; b -> d"),
    ("dag{a->b<-c;c<->d}", "a -> b <- c <-> d"),
    ('dag { "a \\"x\\"" -> "b" + "c" }', '"a \\"x\\"" -> bc'),
    ("dag { u [l] s [selected] u -> s [latent] }", "latent u; selected s; u -> s"),
    ("mag { a -- b -> c }", "a -- b -> c"),
    ("graph { a -- b }", "a -- b"),
    ("digraph { a <-> b }", "a <-> b"),
    ("g <- dagitty('dag {\n a -> b\n}')\nplot(g)", "a -> b"),
    (
        "a E @0,1\nb%20c O @1,1\nu U @2,2\n\na b%20c @1,2\nu a\nb%20c u\nu b%20c",
        'latent u; u -> a -> "b c" <-> u',
    ),
    ("a 1 @0,1\nb 1 @1,1\n\n0 1\n0 0", "a -> b"),
    (TETRAD + "1. a --> b\n2. b --> a\nc <-- d dd nl", "a -> b -> a; d -> c"),
    (TETRAD + "1. a <-> b [a <-> b]:0.8;[no edge]:0.2; pl\n\n\n2. c --> d", "a <-> b; c -> d"),
    ("Graph Nodes:\n5HT, (U), [S]\nGraph Edges:\n5HT --> U\nU --> S", "latent U; selected S; 5HT -> U -> S"),
    ("digraph { edge [dir=both]; a -> b; b -> c [dir=back]; d }", "variables a b c d; a <-> b <- c"),
    ("strict digraph G { node [shape=box]; a:n -> {b; c} /* x -> y */ }", "a -> b; a -> c"),
    ("digraph { subgraph s { edge [dir=both] a -> b } b -> c; a -> c [style=invis] }", "a <-> b -> c"),
    ('digraph { U [observed="no"]; U -> a; b [latent=false]; a -> b }', "latent U; U -> a -> b"),
    ("graph G { a -- b -- c }", "a -- b -- c"),
    ("digraph { a -> b [dir=none]; b -> c; c -> d [dir=both] }", "a -- b -> c <-> d"),
    ('[1] "[a][b c|a][d|a:b c]"', 'a -> "b c" -> d <- a'),
    (BIF + "// probability ( a | b ) { }\nprobability ( b | a ) { (y) 0.5, 0.5; }", "a -> b"),
    ('variable "a" { }\nvariable "b" { }\nprobability ("a") { }\nprobability ("b" "a") { }', "a -> b"),
    ("```csv\nfrom,to\n#cigs,b\n# a remark\n```", '"#cigs" -> b'),
    ("from,to\na,b\nc,", "variables a b c; a -> b"),
    ('"","from","to"\n"1","a","b"', "a -> b"),
    ('"from" "to"\n"1" "a" "b"\n"2" "b" "c"', "a -> b -> c"),
    ("sep=;\nMy arcs;;\n;;\nTo;From;weight\né;a;0,5\n\nc;é;1,5\n", "a -> é -> c"),
    ("Source,Target,Type\na,b,Undirected\nb,c,Directed", "a -- b -> c"),
    ('{"answer": "found", "graph": {"variables": [1, 2], "edges": [[1, "<-", 2]]}}', "2 -> 1"),
    (
        GRAPHML.format(
            '<key id="k" for="node" attr.name="name" attr.type="string"/><graph edgedefault="directed">'
            '<node id="n0"><data key="k">a</data></node><node id="n1"><data key="k">b</data></node>'
            '<edge source="n0" target="n1"/></graph>'
        ),
        "a -> b",
    ),
]


@pytest.mark.parametrize(("text", "expected"), READ)
def test_reads(text, expected):
    assert parse_model(text) == Graph(expected)
    assert parse_model("\ufeff\r\n" + text.replace("\n", "\r\n") + "\r\n\r\n") == Graph(expected)


def test_stored_json_stays_readable():
    stored = (
        '{"variables": ["A", "B", "U", "S"], "edges": [["A", "->", "B"], ["A", "<->", "U"], '
        '["B", "--", "S"]], '
        '"latent": ["U"], "selected": ["S"], "attributes": {"A": {"pos": "0,1"}}}'
    )
    graph = parse_model(stored)
    assert graph == Graph("latent U; selected S; U <-> A -> B -- S")
    assert graph.attributes == {"A": {"pos": "0,1"}}
    pattern = parse_model('{"pattern": "pag", "variables": ["A", "B"], "edges": [["A", "o->", "B"]]}')
    assert (pattern.kind, pattern.links) == ("pag", (("A", "o", ">", "B"),))


REFUSED = [
    ("dag {\n a -> shift-work }", 2, "double quotes"),
    ("pag {\n a o-> b }", 2, "@->"),
    ("pag { a o-o b }", 1, "@-@"),
    ("dag { a --> b }", 1, "unexpected"),
    ("dag { a [latent=false] }", 1, "whatever the value"),
    ("dag {\n a -> b", 1, "never closed"),
    ("dag { a }\ndag { b }", 2, "second graph"),
    ("dag { a }\nb -> c", 2, "after the graph"),
    ("dag {\n\n a -> a }", 3, "itself"),
    ("dag { }", None, "no variable"),
    ("dag " + "{" * 500 + "}" * 500, 1, "nested"),
    ("pdag { a -- b\n b <-> c }", 2, "conflict"),
    ("pdag { a -> b\n b -> a }", 2, "one edge a pair"),
    ("pag { u [latent] u @-> a }", None, "only observed"),
    (TETRAD + "1. a -> b", 5, "expected an edge"),
    (TETRAD + "1. a --> b c", 5, "expected an edge"),
    (TETRAD + "1. a o-o b\n\nUnderline triples:\n<a, b, c>", 8, "CCD"),
    (TETRAD + "1. a --> b\n" + TETRAD, 6, "second graph"),
    ("digraph {\n a -> b [dir=up] }", 2, "dir is"),
    ("digraph { a -> b }\nc -> d", 2, "unexpected"),
    ("digraph {\n a-b -> c }", 2, "double quotes"),
    ("[a][b|c]", 1, "no bracket"),
    ("[a][b|a", 1, "expected a bracket"),
    (BIF, None, "cut short"),
    (BIF + "probability ( b | a ) { (y) 0.5", 8, "whole"),
    (BIF + "probability ( b | A ) { }", 8, "did you mean 'a'"),
    ("from,to\na,b\n# so, it ends", 3, "remark or a row"),
    (" \n", None, "empty"),
    ("from,to\na,b,c", 2, "too many cells"),
    ('from,to\n"a,b\nc,d"', 2, "not closed"),
    ("from,to,type\na,b,inhibits", 2, "no type of edge"),
    ("a,b,c\n0,1,0\n0,0,1\n0,0,0", None, "--from adjacency"),
    ('{"variables": ["a"], "edges": [["a", "->", "b"]]}', None, "unknown variable"),
    ('{"edges": [], "latents": []}', None, "did you mean 'latent'"),
    ('{"edges": [["a", "b"]]}', None, "triple"),
    ('{"variables": ["\\ud800"]}', None, "half of a character"),
    ('{"edges": [], "edges": []}', None, "twice"),
    ('{"edges":\n[}', 2, "not JSON"),
    (GRAPHML.format("\n<graph>"), 2, "not XML"),
    ("/knowledge\naddtemporal", None, "not a graph"),
]


@pytest.mark.parametrize(("text", "line", "cause"), REFUSED, ids=lambda value: str(value)[:30])
def test_refuses(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_model(text, "input")
    assert (caught.value.source, caught.value.line) == ("input", line)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("dag { a -> b -> c -> a }", "cycle.*a -> b"),
        ("By A. N. Author\n\ndag { a -> b }", "text around"),
        ("dag { body mass -> x }", '"body mass"'),
        (TETRAD + "1. a --> e", "adds e"),
        ("from,to\na,b\nb,a", "feedback"),
    ],
)
def test_notes(text, remark):
    with pytest.warns(Note, match=remark):
        parse_model(text)


@pytest.mark.parametrize(
    "edges", ["a --- b\nb --- c", "a --> b\nc --> b\nb --> d\na --- e", "a --> b\nb --- c\na --- c"]
)
def test_lines_are_not_asked_for_where_the_readings_agree(edges):
    assert parse_model(TETRAD + edges).kind == "pdag"
    assert "--" in parse_model(TETRAD + edges, lines="undirected").kinds


@pytest.mark.parametrize("edges", ["a --> b\nb --- c\nd --> c", "a --- b\nb --- c\nc --- d\nd --- a"])
def test_lines_are_asked_for_where_the_readings_differ(edges):
    with pytest.raises(InputError, match=r"--lines unknown\|undirected"):
        parse_model(TETRAD + edges)
    assert ("b", "o", "o", "c") in parse_model(TETRAD + edges, lines="unknown").links
    assert ("b", "--", "c") in parse_model(TETRAD + edges, lines="undirected").edges


def test_a_file_that_says_what_its_lines_are_is_believed():
    assert parse_model("a -- b", lines="unknown") == Graph("a -- b")
    assert parse_model("pdag { a -- b }", lines="undirected").kind == "pdag"
    assert ("a", "-", "-", "b") in parse_model(TETRAD + "a --- b\nc o-- b", lines="unknown").links
    with pytest.raises(InputError, match="set of DAGs"):
        one_graph(parse_model("pdag { a -- b }"))


@pytest.mark.parametrize(
    ("coding", "there", "back"),
    [("adjacency", 1, 0), ("pcalg-cpdag", 0, 1), ("pcalg-pag", 2, 3), ("causal-learn", -1, 1)],
)
@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ('"","a","b"\n"a",0,{}\n"b",{},0', "a -> b"),
        ("a,b\n0,{}\n{},0", "a -> b"),
        ('"a" "b"\n"a"  0 {}\n"b" {}  0', "a -> b"),
        ("0 {}\n{} 0", "X1 -> X2"),
        (",1,2\n1,0,{}\n2,{},0", "1 -> 2"),
        (",Body.mass,X2b\nbody mass,0,{}\n2b,{},0", '"body mass" -> 2b'),
        ("7,8\n0,{}\n{},0", "7 -> 8"),
        (",a,b\n0,0,{}\n1,{},0", "a -> b"),
        (",a,b\nb,{1},0\na,0,{0}", "a -> b"),
        ("Result;;\n;;\nvar;é;b\né;0,0;{},0\n\nb;{},0;0,0\n;;\nMade in May;;", "é -> b"),
    ],
)
def test_matrices(coding, there, back, layout, expected):
    assert parse_model(layout.format(there, back), format=coding) == Graph(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,c\n0,1,0\n0,0,1", "not square"),
        ("a,b,c\n0,1,0\n0,0\n0,0,0", "cells"),
        ("a,b,c\n0,1,0\n0,0,1\n0,NA,0", "not 'NA'"),
        ("a,b,c\nNA,1,0\n0,0,1\n0,0,0", "not 'NA'"),
        ("a,b,c\n0,NA,0\n0,0,1\n0,0,0", "not 'NA'"),
        ("a,b,c\n0,1,0\n0,,1\n0,0,0", "empty cell"),
        ("a,b\n0,1,0\n0,0,1\n0,0,0", "2 names"),
        ("a,b,c\n0,1,0\n0,0,1\n0,0,0\n0,1,1", "not square"),
        (",a,b\na,0,1\nb,0,0\nTotal,0,1", "line 4.*not square"),
        ("a,a\n0,1\n0,0", "twice"),
        (",a,b\na,0,1\nc,0,0", "no row"),
        ("1,0\n0,0", "itself"),
        ("0,2\n3,0", "no edge in this coding"),
    ],
)
def test_bad_matrices(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_model(text, format="pcalg-cpdag")


def test_two_ones_in_a_plain_matrix():
    assert parse_model("0 1\n1 0", format="adjacency") == Graph("X1 -> X2 -> X1")
    assert parse_model("0 1\n1 0", format="adjacency", lines="undirected") == Graph("X1 -- X2")


def test_edges_without_a_header():
    assert parse_model("a b {}\nb c {}", "g.edgelist") == Graph("a -> b -> c")
    assert parse_model("a,<->,b", "g.csv") == Graph("a <-> b")
    with pytest.raises(InputError, match="header or an edge"):
        parse_model("Von,Nach\na,b\nb,c", "g.csv")


@pytest.mark.parametrize(
    "text",
    [
        "from -> to",
        "source, target _||_ x",
        "a ~> b # y ~ x",
        "graph -> dag",
        '"a~b" -> c',
        "# dag {\na -> b",
        "variables 1, 2, 3\nlatent 4, 5, 6\n",
        "(a _||_ b) or (a _||_ c)",
        "network -> variable",
    ],
)
def test_our_language_is_not_taken_for_another(text):
    assert format_of(text, None) == "text"


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=60)
@given(data=st.data())
def test_damaged_files_never_crash(name, data):
    written = {
        "lavaan-structure": "f =~ a + k*b; y ~ c(1,2)*f; k == 0",
        "bif": BIF + "probability ( b | a ) { }",
    }
    text = write(Graph("a -> b -> c <- d"), name) if name in WRITABLE else written[name]
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 12))
    damaged = text[:start] + data.draw(st.text("\"'\\{}[]()<>-~*=:;,|#.01a \n\0", max_size=3)) + text[end:]
    try:
        assert parse_model(
            damaged, "input", name if name in CODINGS or data.draw(st.booleans()) else None
        ).variables
    except InputError as error:
        assert error.source == "input"


def test_text_and_json_load_no_other_format():
    code = (
        "import sys; from sepsolve.formats.reading import parse_model as p; p('a -> b'); "
        """p('{"variables": ["a"]}'); print(*sys.modules)"""
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "sepsolve.formats.graph_json" in loaded
    assert not {"networkx", "numpy", "sepsolve.formats.dagitty", "sepsolve.formats.tables"} & set(loaded)


def test_an_invisible_character_in_a_name_is_pointed_out():
    with pytest.warns(Note, match=r"'b\\u200b' holds a character that cannot be seen"):
        parse_model("from,to\na,b\nb\u200b,c\n")
