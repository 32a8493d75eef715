"""A reader stops at a limit, and so never meets the fault that each of these texts holds further on."""

import pytest

from sepsolve import InputError, limits
from sepsolve.formats.reading import parse_model, parse_problem

FOUR_VARIABLES = {
    "text": "a -> b\nc -> d\n$",
    "dagitty": "dag { a -> b; c <-> d $ }",
    "dot": 'digraph { a -> b; "c" -> d $ }',
    "lavaan": "a ~ b\nc ~ 2*d\n$",
    "tetrad": "Graph Nodes:\na;b;c;d\nGraph Edges:\n$",
    "bnlearn": "[a][b][c][d]$",
    "bif": "variable a {} variable b {} variable c {} variable d {} $",
    "edges": "from,to\n" + "a,b\nc,d\n" * 100 + '"e\nf',
    "graphml": '<graphml><graph><node id="a"/><node id="b"/><node id="c"/><node id="d"/>',
    "json": '{"edges": [["a", "->", "b"], ["c", "->", "d"], 0]}',
}
THREE_VARIABLES = {
    "edges": "Title\nweight,from,to\n1,a,b\n2,b,c\n3,a,c\n",
    "dagitty": 'dag { bb="0,0,1,1" a [exposure,pos="1,2"] "a" -> b <-> c # d e\n}',
    "dot": "strict digraph G { rankdir = LR; node [shape=box]; subgraph S { a:p -> b } /* d */ b -> c }",
    "lavaan": "a ~ p*b + start(1)*c + 1 # d\nb ~ c(q, q)*c\nr := p*q\np > q",
}


@pytest.fixture
def three_at_most(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_VARIABLES", 3)
    monkeypatch.setattr(limits, "SOLVER_VARIABLES", 3)


@pytest.mark.parametrize("form", FOUR_VARIABLES)
def test_one_variable_too_many(form, three_at_most):
    with pytest.raises(InputError, match=r"^file.*limit of 3"):
        parse_model(FOUR_VARIABLES[form], "file", form)


@pytest.mark.filterwarnings("ignore::sepsolve.Note")
@pytest.mark.parametrize("form", THREE_VARIABLES)
def test_other_words_are_not_counted(form, three_at_most):
    assert sorted(parse_model(THREE_VARIABLES[form], "file", form).variables) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("form", "text"),
    [("independences", "a _||_ b\nc _||_ d\n$"), ("tetrad-knowledge", "addtemporal\n1 a b\n2 c d")],
)
def test_knowledge_of_too_many_variables(form, text, three_at_most):
    with pytest.raises(InputError, match="limit of 3"):
        parse_problem(text, "file", form)


@pytest.mark.parametrize(
    ("form", "write"),
    [
        ("dot", lambda depth: "digraph " + "{" * depth + "a" + "}" * depth),
        ("lavaan", lambda depth: "a ~ " + "(" * depth + "1" + ")" * depth + "*b"),
    ],
)
def test_nesting(form, write):
    assert "a" in parse_model(write(limits.NESTING), "file", form).variables
    with pytest.raises(InputError, match=r"line 1.*nested"):
        parse_model(write(limits.NESTING + 2), "file", form)


@pytest.mark.parametrize("line", ["a _||_ b | c, d", "alpha -> omega"])
def test_plain_lines_have_a_limit_too(line, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 10)
    with pytest.raises(InputError, match=r"line 2.*longer"):
        parse_problem(f"a -> b\n{line}", "file")
