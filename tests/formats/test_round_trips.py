"""Whatever a format agrees to write, it reads back."""

from itertools import combinations, pairwise

import pytest
from hypothesis import example, given, settings, strategies as st

from sepsolve import Graph, InputError
from sepsolve.formats.catalogue import CODINGS, WRITABLE
from sepsolve.formats.reading import parse_model
from sepsolve.formats.writing import extension, write
from sepsolve.graphs.pattern import Pattern, sign

AWKWARD = [
    *(
        "a b",
        " a",
        "a ",
        "é",
        "变量",
        "1",
        "2",
        "0",
        "0.5",
        "-1",
        "5HT",
        "a.b",
        "a_b",
        "x:z",
        "shift-work",
        "o",
    ),
    *('"', "'", "\\", "a\\b", 'a\\"', "a,b", "a;b", "a|b", "a\tb", "#", "//", "/*", "{", "}", "[a]", "(a)"),
    *("<script>", "&amp;", "=1+1", "'=1", "@a", "+", "->", "<-", "~", "%3", "n0", "n1", "nan", "true", "."),
    *("graph", "node", "edge", "dag", "latent", "not", "from", "to", "NA", "in", "sep=;", "directed", "t1"),
]
plain_names = st.from_regex(r"[A-Z][a-z0-9]?1", fullmatch=True)
any_names = st.sampled_from(AWKWARD) | st.text(st.characters(categories="LNPS"), min_size=1, max_size=4)
ANY = ("->", "<-", "<->", "--")
# What each format must accept: the signs, whether a pair may carry several, and the roles.
HOLDS = {
    **dict.fromkeys(
        ["text", "json", "dagitty", "tetrad", "dot", "graphml"], (ANY, 4, ["latent", "selected"])
    ),
    "lavaan": (ANY[:3], 3, ["latent"]),
    "edges": (ANY, 4, []),
    "adjacency": (ANY[:2], 2, []),
    "pcalg-cpdag": (ANY[:2], 1, []),
    "pcalg-pag": (ANY, 1, []),
    "causal-learn": (ANY, 1, []),
    "bnlearn": (ANY[:1], 1, []),
}


@st.composite
def graphs(draw, names, signs, most, roles):
    variables = draw(st.lists(names, min_size=1, max_size=5, unique=True))
    some = st.sets(st.sampled_from(signs), max_size=most)
    edges = [(a, shown, b) for a, b in combinations(variables, 2) for shown in sorted(draw(some))]
    role = {v: draw(st.sampled_from(["", "", *roles])) for v in variables}
    return Graph(edges, variables, *([v for v in variables if role[v] == r] for r in ("latent", "selected")))


def read_back(model, name, lines):
    text = write(model, name)
    return parse_model(text, "graph" + extension(name), name if name in CODINGS else None, lines)


def lines_for(graph):
    return "undirected" if "--" in graph.kinds else None


@pytest.mark.parametrize("name", WRITABLE)
@given(data=st.data())
def test_graphs_that_a_format_holds(name, data):
    graph = data.draw(graphs(plain_names, *HOLDS[name]))
    assert read_back(graph, name, lines_for(graph)) == graph
    if name not in CODINGS:
        assert parse_model(write(graph, name), lines=lines_for(graph)) == graph


def check_refused_or_kept(graph, name):
    try:
        write(graph, name)
    except InputError as error:
        assert "cannot hold" in str(error) and name not in ("text", "json", "graphml")
    else:
        assert read_back(graph, name, lines_for(graph)) == graph


@pytest.mark.parametrize("name", WRITABLE)
@given(data=st.data())
def test_awkward_names(name, data):
    check_refused_or_kept(data.draw(graphs(any_names, *HOLDS[name])), name)


@pytest.mark.parametrize("name", WRITABLE)
def test_every_awkward_name_in_every_place(name):
    for v, w in pairwise(AWKWARD):
        for graph in (
            Graph([(v, "->", "B")]),
            Graph([("B", "->", v)], "C"),
            Graph([], v),
            Graph([(v, "->", w)]),
        ):
            check_refused_or_kept(graph, name)


@pytest.mark.parametrize("name", WRITABLE)
@settings(max_examples=20)
@given(graph=graphs(plain_names, *HOLDS["json"]))
@example(graph=Graph("a -> b; a <-> b; b -- c; b <-> c"))
def test_nothing_is_dropped_in_silence(name, graph):
    check_refused_or_kept(graph, name)


def signs_of(pattern):
    return {(a, sign(x, y), b) for link in pattern.links for a, x, y, b in (link, link[::-1])}


PDAG = parse_model("pdag { a -> c; b -> c; c -> d; d -- e; c -> e; f }")
PAG = parse_model("pag { a @-> c; b <-> c; c -> d; e @-@ a; f @-- e; f -- g }")
BOTH = ["json", "dagitty", "tetrad", "dot", "graphml", "edges", "causal-learn"]


@pytest.mark.parametrize("name", WRITABLE)
@pytest.mark.parametrize("pattern", [PDAG, PAG], ids=["pdag", "pag"])
def test_patterns(name, pattern):
    if name in [*BOTH, "pcalg-cpdag" if pattern is PDAG else "pcalg-pag"]:
        back = read_back(pattern, name, None)
        assert isinstance(back, Pattern) and back.kind == pattern.kind
        assert (set(back.variables), signs_of(back)) == (set(pattern.variables), signs_of(pattern))
    else:
        with pytest.raises(InputError, match="cannot hold"):
            write(pattern, name)


@pytest.mark.parametrize("name", ["json", "dagitty", "dot", "graphml"])
def test_roles_and_positions(name):
    graph = parse_model('dag { x [exposure,pos="1,-2.5"] y [outcome,label="the end"] z [adjusted] x -> y }')
    assert read_back(graph, name, None).attributes == graph.attributes
    assert graph.attributes["x"] == {"exposure": "true", "pos": "1,-2.5"}


@pytest.mark.parametrize("name", ["edges", *CODINGS])
def test_no_cell_is_a_formula(name):
    text = write(Graph([("=1+1", "->", "@x"), ("+y", "->", "-z")]), name)
    cells = text.replace("\n", ",").split(",")
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@", "-")) and cell != "-1"]


@pytest.mark.parametrize("text", ["R&D", "&amp;", "a\\nb", "\\N", "<b>"])
def test_dot_labels_come_back_as_they_were(text):
    graph = Graph([(text, "->", "y")], attributes={"y": {"label": text}})
    assert read_back(graph, "dot", None).attributes == graph.attributes
