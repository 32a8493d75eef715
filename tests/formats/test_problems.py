import pytest

from sepsolve import InputError, Note
from sepsolve.formats.reading import parse_problem


def lines(text, variables=(), format=None):
    return {str(line): line.number for line in parse_problem(text, "k", format, variables).lines}


def test_tiers_forbid_direct_edges():
    text = "/knowledge\naddtemporal\n\n1* a b\n2\n3 c\n// a remark\nforbiddirect\nx a\nrequiredirect\na x"
    expected = {
        "not a -> b": 4,
        "not b -> a": 4,
        "not c -> a": 6,
        "not c -> b": 6,
        "not x -> a": 9,
        "a -> x": 11,
    }
    assert lines(text) == expected


def test_a_tier_may_cause_only_the_next():
    assert set(lines("addtemporal\n0- a\n1 b\n2 c")) == {
        "not b -> a",
        "not c -> a",
        "not c -> b",
        "not a -> c",
    }


def test_a_name_keeps_its_last_tier():
    assert lines("addtemporal\n1 a b\n2 a") == {"not a -> b": 3}


def test_groups_and_wildcards():
    text = '/knowledge\nforbiddengroup\nx* \ny,z\nrequiredgroup\ny\n"a b"'
    found = lines(text, ["x1", "x2", "ax", "y", "z", "a.b"])
    assert set(found) == {"not x1 -> y", "not x1 -> z", "not x2 -> y", "not x2 -> z", "y -> a.b"}


def test_a_requirement_lifts_only_an_earlier_ban():
    with pytest.warns(Note, match="lifts"):
        assert set(lines("forbiddirect\na b\nrequiredirect\na b")) == {"a -> b"}
    assert set(lines("requiredirect\na b\nforbiddirect\na b")) == {"a -> b", "not a -> b"}


def test_knowledge_after_a_covariance_matrix():
    assert lines("/covariance\n9\na b\n1\n.5 1\n/knowledge\naddtemporal\n1 a\n2 b") == {"not b -> a": 9}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/knowledge\nforbiddirect\nrequireddirect", "line 3.*did you mean 'requiredirect'"),
        ("addtemporal\na b", "line 2.*number"),
        ("forbiddirect\na b c", "line 2.*two names"),
        ("/knowledge\nrequiredgroup\na b", "line 3.*two lines"),
        ("addtemporal\n1 x*\n2 y", "line 2.*matches no variable"),
        ("dag { a -> b }", "--like"),
        ("(a ⟂ b)\n(a ⟂ b | a)", "line 2.*two places"),
    ],
)
def test_bad_problems(text, cause):
    with pytest.raises(InputError, match=cause):
        lines(text)


def test_independences_of_pgmpy():
    expected = {'"a b" _||_ c, d | e, f', "x _||_ y"}
    assert set(lines("(a b ⟂ c, d | e, f)\n(x _|_ y)\n")) == expected
    assert set(lines("[(a b ⟂ c, d | e, f), (x ⟂ y)]")) == expected


def test_independences_of_dagitty():
    assert lines("a _||_ b | c, d\n\na ⊥ e") == {"a _||_ b | c, d": 1, "a _||_ e": 3}
    assert lines("body mass _||_ shift-work", format="independences") == {'"body mass" _||_ "shift-work"': 1}
