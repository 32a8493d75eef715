from random import Random

import claims
import pytest
from hypothesis import given, strategies as st

import sepsolve
from sepsolve import Graph, InputError, Models
from sepsolve.language.reader import parse_formula, parse_passage

NAMES = st.one_of(
    st.sampled_from(
        ["class", "Not", "only", "a b", "1", "1.5", "o", "_", 'say "x"', "a\\", "x_||_y", "आय", "é", "#"]
    ),
    st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), min_size=1, max_size=4),
)


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True))
def test_any_names_survive_printing(names):
    a, b, c, d = names
    graph = Graph([(a, "->", b), (b, "--", c)], latent=[d])
    assert Graph(str(graph)) == graph
    formula = ~sepsolve.independent([a, b], c, [d]) | (sepsolve.adjacent(a, d) & sepsolve.tiers([a, b], [c]))
    assert parse_formula(str(formula)) == formula


@given(st.integers())
def test_formulas_survive_printing(seed):
    formula = parse_formula(
        claims.formula(claims.Setting("selection-mag", tuple("abcde")), Random(seed), 3)[0]
    )
    assert parse_formula(str(formula)) == formula


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("A ⊥ B | C D", "A _||_ B | C, D"),
        ("A⫫B|C,D # why", "A _||_ B | C, D"),
        ("A_||_B", "A _||_ B"),
        ("NOT A ADJACENT B", "not A adjacent B"),
        ("Class -> Survived", '"Class" -> Survived'),
        ("only _||_ class | not", '"only" _||_ "class" | "not"'),
        ("not not -> or", 'not "not" -> "or"'),
        ("A → B", "A -> B"),
        ("“body mass” <- A", 'A -> "body mass"'),
        ("a -> b or b -> c and not c -> d", "a -> b or (b -> c and not c -> d)"),
        ("Tiers a b<c", "tiers a, b < c"),
        ("MAX Parents 2", "max parents 2"),
    ],
)
def test_spellings(typed, clean):
    assert str(parse_formula(typed)) == clean


def test_the_quick_reading_of_statements_matches_the_grammar():
    lines = [
        "a _||_ b",
        "not a _||_ b | c",
        "a _||_ b | c, d",
        "a _||_ b | c or a -> d",
        "a _||_ b | d; c _||_ b @ 1",
        "a _||_ b @ 2.5",
        "not a _||_ b | c @ 3",
        "a _||_ b | c @ 1e3",
    ]
    quick, slow = (parse_passage("\n".join(line + ending for line in lines)) for ending in ("", " # x | y"))
    assert quick == slow and len(quick.lines) == 9
    assert parse_passage("\n".join(" " + line for line in lines)) == quick


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a _||_ b | a", "two places"),
        ("a _||_ a", "two places"),
        ("a _||_ b | c, c, b", "two places"),
        ("a -> a", "self-loops"),
        ("a -> shift-work", "double quotes"),
        ("a b -> c", "double quotes"),
        ("a --> b", "is no edge"),
        ("a ->", "expected a name"),
        ('a -> "b', "quote is not closed"),
        ("class dga", "did you mean 'dag'"),
        ("variables alpha, b; alpah -> b", "did you mean 'alpha'"),
        ("tiers a < b < a", "two tiers"),
        ("max edges 1.5", "whole number"),
        ("a _||_ b @ nan", "weight"),
        ("(" * 500 + "a -> b" + ")" * 500, "nested"),
        ("not " * 500 + "a -> b", "nested"),
        ("class dag; class mag", "both dag and mag"),
    ],
)
def test_errors_name_file_line_and_cause(line, cause):
    with pytest.raises(InputError, match=f"^p.sep, line 3: .*{cause}"):
        parse_passage(f"# a comment\r\n\r\n{line}\r\n", "p.sep")


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        (Models(like="a -> b").where("a -> c"), "unknown variable 'c'"),
        (Models(like="a -> b").where("latent a"), "observed in the source"),
        (Models().where("variables a, b", "a -> c"), "unknown variable 'c'"),
        (Models().where("latent u; a _||_ u"), "u is latent"),
        (Models("chain", separation="sigma").where("a -> b"), "lines"),
        (Models("directed").where("adjust a ~> b"), "dag, admg and mag"),
        (Models(like="a -- b <-> c -> d -> c"), "fits no class"),
    ],
)
def test_ill_posed_problems(models, cause):
    with pytest.raises(InputError, match=cause):
        models.count()


def test_only_closes_its_own_passage():
    assert Models().where("a _||_ c | b; only").count() == 3
    assert Models().where("a _||_ c | b; only", "a _||_ c").count() == 0
    assert Models().where("a _||_ b, c; only").count() == 2  # weak union gives a _||_ b | c


@pytest.mark.parametrize(
    "text", ["a->ab; ab <- c;", " 1 -- 1.5 ;x<->1", "a -> a", "a -> b;;", "a -> not", "a<--b", "a_ ->_b", ""]
)
def test_plain_edges_read_as_the_parser_reads_them(text):
    def outcome(line):
        try:
            return parse_passage(line)
        except InputError as error:
            return str(error)

    assert outcome(text) == outcome(text + "# a comment sends the line to the parser")
