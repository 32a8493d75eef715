"""Pictures are read back from their SVG, so the tests see what a reader sees."""

import random
import re
import struct
from itertools import combinations
from xml.etree.ElementTree import fromstring

import oracle
import pytest
from hypothesis import given, settings, strategies as st
from running import ROOT, answer, run

from sepsolve import Graph, InputError, LimitReached, Models, Pattern, read_graph
from sepsolve.views.drawing import rendering
from sepsolve.views.pictures import Picture, draw

ASIA = "asia -> tub -> either -> xray; smoke -> lung -> either -> dysp; smoke -> bronc -> dysp"


def points(text):
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def outline(shape):
    if shape.tag.endswith("ellipse"):
        x, y, rx, ry = (float(shape.get(key)) for key in ("cx", "cy", "rx", "ry"))
        return [complex(x - rx, y - ry), complex(x + rx, y + ry)]
    return points(shape.get("d") or shape.get("points"))


class Seen:
    def __init__(self, picture):
        root = fromstring(picture.data)[0]
        self.caption = [text.text for text in root.findall("{*}text")]
        self.nodes, self.boxes = {}, {}
        for node in root.findall("{*}g[@class='node']"):
            name = " ".join(text.text for text in node.findall("{*}text"))
            xs, ys = zip(*((p.real, p.imag) for p in outline(node[1])), strict=True)
            self.nodes[name], self.boxes[name] = node, (complex(min(xs), min(ys)), complex(max(xs), max(ys)))
        self.centres = {name: sum(box) / 2 for name, box in self.boxes.items()}
        self.strokes = [(self._link(edge), edge) for edge in root.findall("{*}g[@class='edge']")]

    def _link(self, edge):
        """The variables nearest to the two ends, and the mark that is painted at each."""
        line, ends = points(edge[1].get("d")), []
        for end, other in (line[0], line[-1]), (line[-1], line[0]):
            mark = "-"
            for shape in (*edge.findall("{*}polygon"), *edge.findall("{*}ellipse")):
                middle = sum(outline(shape)) / len(outline(shape))
                if abs(middle - end) < abs(middle - other):
                    mark = "o" if shape.tag.endswith("ellipse") else ">"
            ends.append((min(self.boxes, key=lambda name: self._gap(name, end)), mark))
        return frozenset(ends)

    def _gap(self, name, p):
        low, high = self.boxes[name]
        across, down = max(low.real - p.real, p.real - high.real), max(low.imag - p.imag, p.imag - high.imag)
        return abs(complex(max(across, 0), max(down, 0)))

    def links(self, test=lambda edge: True):
        return {link for link, edge in self.strokes if test(edge)}


def link(a, sign, b):
    at_a, at_b = {"->": "->", "<->": ">>", "--": "--", "o-o": "oo", "o->": "o>"}[sign]
    return frozenset([(a, at_a), (b, at_b)])


def links(edges):
    return {link(*e) for e in edges}


def dashed(edge):
    return "stroke-dasharray" in edge[1].attrib


def placed(text, **positions):
    return Graph(text, attributes={v: {"pos": pos} for v, pos in positions.items()})


@pytest.mark.parametrize("name", ["dag", "chain", "admg", "reciprocal", "path-diagram"])
@pytest.mark.parametrize("tries", [7, 40])
def test_a_picture_shows_the_edges_of_its_graph(name, tries):
    graph = Graph(oracle.random_edges(name, "abcdef", random.Random(tries), tries), [*"abcdef"])
    seen = Seen(draw(graph))
    assert sorted(seen.nodes) == [*"abcdef"]
    assert seen.links() == links(graph.edges) and len(seen.strokes) == len(graph.edges)


@pytest.mark.parametrize("positions", [{}, {"a": "0,0", "b": "1,0", "c": "2,0"}])
def test_edges_of_one_pair_lie_apart(positions):
    graph = placed("a -> b -> a; a <-> b; b -> c; a -> c; a <-> c", **positions)
    seen = Seen(draw(graph))
    assert seen.links() == links(graph.edges)
    heights = []
    for shown, edge in seen.strokes:
        line = points(edge[1].get("d"))
        a, b = (seen.centres[v] for v, _ in sorted(shown))
        heights.append(({v for v, _ in shown}, ((sum(line) / len(line) - a) / (b - a) * abs(b - a)).imag))
    assert all(abs(x - y) > 7 for (one, x), (other, y) in combinations(heights, 2) if one == other)


def test_a_large_graph_keeps_every_edge():
    rng = random.Random(1)
    graph = Graph((f"v{a}", "->", f"v{b}") for a, b in (rng.sample(range(250), 2) for _ in range(450)))
    root = fromstring(draw(graph).data)[0]
    assert len(root.findall("{*}g[@class='edge']/{*}polygon")) == len(graph.edges)


def test_latent_and_selected_variables_differ_in_shape():
    nodes = Seen(draw("latent U; selected S; U -> X -> S")).nodes
    shapes = {name: [shape.tag.rpartition("}")[2] for shape in node[1:-1]] for name, node in nodes.items()}
    assert shapes == {"U": ["ellipse"], "X": ["path"], "S": ["polygon", "polygon"]}


def test_a_pattern_shows_its_circles():
    pattern = Pattern("pag", ("a", "b", "c"), (("a", "o", ">", "b"), ("c", "o", "o", "a")))
    assert Seen(draw(pattern)).links() == {link("a", "o->", "b"), link("a", "o-o", "c")}


def test_a_summary_tells_certain_from_uncertain_without_colour():
    seen = Seen(draw(Models("dag").where("variables a, b, c; a -> b; b adjacent c; not c -> a")))
    assert seen.links(dashed) == {link("a", "->", "c")}
    assert seen.links(lambda edge: not dashed(edge)) == {link("a", "->", "b"), link("b", "o-o", "c")}
    assert "Summary, class dag" in seen.caption and "dashed: in some graphs only" in seen.caption


def test_a_summary_of_edges_claims_nothing_about_adjacency():
    caption = Seen(draw(Models(like="a -> b").summary(edges_only=True))).caption
    assert "dashed: varies among the graphs" in caption


def test_a_walk_is_numbered_where_it_turns_back():
    seen = Seen(draw("a -> c <- b; c -> d -> e", walk="a _||_ b | d"))
    numbers = {shown: edge.findtext("{*}text") for shown, edge in seen.strokes}
    steps = {("a", "c"): "1", ("c", "d"): "2, 3", ("b", "c"): "4", ("d", "e"): None}
    assert numbers == {link(a, "->", b): number for (a, b), number in steps.items()}
    assert "a _||_ b | d fails (class dag)" in seen.caption
    assert [v for v, node in seen.nodes.items() if node[-1].get("fill") == "white"] == ["d"]


def test_a_statement_that_holds_has_no_walk():
    seen = Seen(draw("a -> c <- b", walk="a _||_ b"))
    assert "a _||_ b holds (class dag)" in seen.caption and not seen.links(lambda e: e.findtext("{*}text"))


@pytest.mark.parametrize("unit", [0.001, 1, 500])
def test_saved_positions_are_honoured_in_any_unit(unit):
    spots = {"a": (3, 0), "b": (0, 1), "c": (2, 3), "d": (1, 2)}
    graph = placed("a -> b -> c -> d -> e", **{v: f"{x * unit},{y * unit}" for v, (x, y) in spots.items()})
    at = Seen(draw(graph)).centres
    assert sorted(spots, key=lambda v: at[v].real) == [*"bdca"]
    assert sorted(spots, key=lambda v: at[v].imag) == [*"abdc"]


@pytest.mark.parametrize("spot", ["0,0", "1e-9,0", "nan,1", "inf,0", "left", "1,2,3"])
def test_a_shared_or_senseless_position_hides_no_variable(spot):
    at = Seen(draw(placed("a -> b -> c", a="0,0", b=spot, c="2,1"))).centres
    assert all(abs(p - q) > 35 for p, q in combinations(at.values(), 2))


def test_variables_with_no_position_find_room():
    graph = placed("variables a, b, c, d, e, f; a -> c; d -> c; b <-> e", a="0,0", b="1,0")
    seen = Seen(draw(graph))
    assert seen.links() == links(graph.edges)
    assert all(abs(p - q) > 50 for p, q in combinations(seen.centres.values(), 2))


def test_the_positions_of_a_dagitty_file_reach_the_summary(corpus):
    graph = read_graph(corpus / "dagitty" / "shrier_platt_2008.dagitty")
    at = Seen(draw(Models(like=graph))).centres
    saved = {v: complex(*map(float, graph.attributes[v]["pos"].split(","))) for v in graph.variables}
    for a, b in combinations(graph.variables, 2):
        there, here = saved[a] - saved[b], at[a] - at[b]
        assert there.real * here.real > -0.1 and there.imag * here.imag > -0.1


AWKWARD = [
    "<script>",
    "<b>x</b>",
    "&amp;",
    "&#60;",
    "\\N",
    "\\",
    'a"b',
    "]]>",
    "-->",
    "收入",
    "دخل",
    "😀",
    "é",
]


@settings(max_examples=5)
@given(st.lists(st.text("<>&;#\\\"'Nln{}|%x", min_size=1, max_size=8), max_size=12))
def test_names_stay_text(more):
    names = [*dict.fromkeys(AWKWARD + more)]
    assert sorted(Seen(draw(Graph(variables=names))).nodes) == sorted(names)


def test_a_character_that_xml_forbids_is_escaped():
    assert [*Seen(draw(Graph(variables=["a\x1bb"]))).nodes] == ["a\\x1bb"]


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")])
def test_the_same_input_gives_the_same_file(tmp_path, suffix, start):
    paths = [tmp_path / f"{seed}.{suffix}" for seed in "12"]
    for path in paths:
        assert run("draw", "--like", ASIA, "-o", path, PYTHONHASHSEED=path.stem, PATH="").returncode == 0
    one, other = (path.read_bytes() for path in paths)
    assert one == other and one.startswith(start) and b"CreationDate" not in one


def test_letters_are_painted_on_a_machine_with_no_fonts(monkeypatch):
    monkeypatch.setattr(rendering, "_FONTS", rendering._FONTS.replace("/etc/fonts", "/no/fonts"))
    assert b"SourceSansPro" in draw("a -> b", format="pdf").data


def test_a_long_picture_stays_within_what_png_can_hold():
    data = draw(Graph((v, "->", v + 1) for v in range(350)), format="png").data
    assert 3000 < max(struct.unpack(">II", data[16:24])) < 6500


def test_a_time_limit_stops_graphviz_and_writes_nothing(tmp_path):
    graph = Graph((v, "->", (v * 7 + 1) % 2999) for v in range(1, 2999) if v != (v * 7 + 1) % 2999)
    with pytest.raises(LimitReached):
        draw(graph, tmp_path / "a.svg", timeout=0.2)
    assert not any(tmp_path.iterdir())


def test_a_graph_past_the_limit_is_refused():
    with pytest.raises(InputError, match="3,001 variables; the limit for a picture is 3,000"):
        draw(Graph(variables=range(3001)))


def test_the_command_draws_a_graph_or_the_summary_of_a_set(tmp_path):
    problem = tmp_path / "p.sep"
    problem.write_text("a _||_ c | b; only")
    assert "Summary" not in run("draw", "a -> b").stdout
    for arguments in [problem], ["--like", "a -> b"], ["a -> b", "--class", "dag"], ["a -> b", "--summary"]:
        assert "Summary, class dag" in run("draw", *arguments).stdout


def test_an_empty_set_has_no_picture(tmp_path):
    code, said = answer("draw", "examples/koster.sep", "-o", tmp_path / "a.svg")
    assert (code, said["answer"]) == (1, "impossible") and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a -> b", "-o", "a.jpg"], "svg, png or pdf, not jpg"),
        (["a -> b", "-o", "a.png", "--to", "pdf"], "ends in .png"),
        (["a -> b", "-o", "nowhere/a.png"], "cannot write it"),
        (["a -> b", "--walk", "a _||_ bb"], "did you mean 'b'"),
        (["a -> b", "--walk", "a -> b"], "expected one statement"),
        (["--like", "a -> b", "--walk", "a _||_ b"], "in one graph"),
        (["absent.sep"], "no such file"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    done = run("draw", *arguments)
    assert done.returncode == 2 and cause in done.stderr


def test_the_picture_in_the_docs_is_current():
    kept = Seen(Picture("svg", (ROOT / "docs" / "images" / "summary.svg").read_bytes()))
    fresh = Seen(draw(Models(like=read_graph(ROOT / "examples" / "market.graph"))))
    assert (kept.links(), kept.links(dashed), kept.caption) == (
        fresh.links(),
        fresh.links(dashed),
        fresh.caption,
    )
