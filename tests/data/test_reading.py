from fractions import Fraction

import numpy as np
import pytest

from sepsolve import InputError, Note, sem
from sepsolve.data import load, read_matrix

pytestmark = pytest.mark.filterwarnings("ignore::sepsolve.Note")

ROWS = [[1.5, 2.25, -3], [2, 0.5, 1], [1234.5, 7, 2], [4, 1.75, 8], [0.25, 3, 5], [6, 9, 0.5], [3, 2, 2]]
CLEAN = "a,b,c\n" + "".join(",".join(map(str, row)) + "\n" for row in ROWS)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return tmp_path / "data.csv"

    return save


def indexed(head, text):
    first, *rest = text.splitlines()
    return "\n".join([head + first, *(f"{i},{line}" for i, line in enumerate(rest))])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        GERMAN.replace("1234,5", "1.234,5"),
        CLEAN.replace("1234.5", '"1,234.5"'),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t").replace("4\t1.75", "4  1.75"),
        CLEAN.replace("-3", "−3"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Survey, wave 2;;\n;;\n" + GERMAN.replace("\n", "\n;;\n") + "Source: a survey;;\n",
        "sep=;\n" + GERMAN,
        "# made today, by a script, twice\n" + CLEAN,
        CLEAN.replace("\n", ",,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("\n", "%\n").replace("c%", "c"),
        indexed(",", CLEAN),
        indexed("", CLEAN),
    ],
)
def test_tables_as_they_are_saved(saved, text):
    data = load(saved(text))
    assert (data.variables, data.sample_size) == (("a", "b", "c"), 7)
    assert data.correlation == pytest.approx(np.corrcoef(np.array(ROWS).T))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a row of two or more names"),
        ("a,b,c\n", "a row for each case"),
        (CLEAN.removeprefix("a,b,c\n"), "line 1: this row holds numbers"),
        (CLEAN.replace("a,b,c", "a,b,a"), "two columns are named a"),
        (CLEAN.replace("a,b,c", "a,,c"), "column 2 has no name"),
        (CLEAN.replace("0.5,1", "0.5"), "line 3: this row has 2 cells"),
        (CLEAN.replace("0.5,1", "0,5,1"), "line 3: this row has 4 cells"),
        (CLEAN.replace("0.5,1", "NA,1"), "line 3: 1 of 7 rows lack a value of b"),
        (CLEAN.replace("0.5,1", "O.5,1"), "line 3: 'O.5' in column b is not a number"),
        (CLEAN.replace("0.5,1", "inf,1"), "line 3: 'inf' in column b"),
        (CLEAN.replace("0.5,1", "5%,1"), "line 3: '5%' in column b has another unit"),
        (CLEAN.replace("0.5,1", "1e200,1"), "values of b are too large"),
        (GERMAN.replace("1,75", "1.75"), "line 5: '1.75' in column b"),
        (CLEAN + "Total,1,2\n", "line 9: the row 'Total' is no case"),
        (CLEAN + CLEAN, "line 9: the row of names is repeated"),
        ("a;b\n1,234;1\n2;3\n5;7\n8;2\n9;9\n", "line 2: '1,234' could be thousands or decimals"),
        ("a,b\n1,7\n2.5,7\n3,7\n4,7\n", "b: the same in every row"),
        ("a,b,c\n1,2,3\n2,1,3\n4,4,8\n0.5,1,1.5\n7,1,8\n", "c is a linear function of a, b"),
        ("a,b\n1,2\n2.5,1\n3,3\n", "too few cases: 3"),
        ("a,b\nx,1.5\ny,2\nz,3\nx,4\n", "labels in a"),
        ("a,b\nyes,x\nYes,y\nno,x\nno,y\n", "'yes' and 'Yes' in column a"),
        ("a,b\n1,\n2,\n", "b: empty in every row"),
        ("a,b\n1.5,1\n(2.5),2\n(3),3\n0.5,4\n", r"line 3: '\(2.5\)' in column a"),
        ("id,b\np,x\nq,y\nr,x\ns,y\n", "id has 4 values in 4 rows"),
    ],
)
def test_faulty_tables_are_refused_by_name(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        load(saved(text))


def test_the_decimal_mark_can_be_given(saved):
    path = saved("a;b\n1,234;1\n2;3\n5;7\n8;2\n9;9\n7;6\n")
    for decimal, first in ((",", 1.234), (".", 1234)):
        assert load(path, decimal=decimal).deviations[0] == pytest.approx(
            np.std([first, 2, 5, 8, 9, 7], ddof=1)
        )


def test_missing_values_are_dropped_openly_and_only_where_used(saved):
    path = saved(CLEAN.replace("0.5,1", ",1"))
    with pytest.warns(Note, match="1 of 7 rows lack a value of b and are left out"):
        assert load(path, missing="drop").sample_size == 6
    assert load(path, columns=["c", "a"]).sample_size == 7
    with pytest.raises(InputError, match="unknown column 'aa'; did you mean 'a'"):
        load(path, columns=["aa", "b"])


def test_the_test_follows_the_kind_of_data():
    whole = {"a": [0, 1, 1, 0, 2, 2], "b": [1, 1, 0, 0, 1, 0]}
    assert load(whole).method == "G²"
    assert load(whole, test="fisher-z").method == "Fisher's z"
    assert load({"a": list("xyxyxy"), "b": [0.5, 1, 2, 3, 5, 8]}).method == "Fisher's z"


def test_labels_ignore_the_kind_of_space_and_rare_ones_are_named():
    with pytest.warns(Note, match="one case only: 'sout'"):
        data = load(
            {"a": ["far north", "far\u00a0north", "south", "south"] * 2 + ["sout"], "b": [0, 1, 1] * 3}
        )
    assert data.levels["a"] == 3


def test_data_frames():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(ROWS, columns=list("abc"))
    expected = pytest.approx(load(frame.to_dict("list")).p_value("a", "b", "c"))
    assert load(frame).p_value("a", "b", "c") == expected
    assert load(frame.cov(), sample_size=7).p_value("a", "b", "c") == expected
    frame = frame.convert_dtypes()
    frame.loc[2, "b"] = None
    with pytest.raises(InputError, match="lack a value of b"):
        load(frame)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("/Covariance\n50\na b c\n1\n .5\t1\n-.25   .1 1", 50),
        ("50\na\tb\tc\n1\n.5 1\n-.25\t.1\t1\n\n/knowledge\naddtemporal\n1 a\n2 b c\n", 50),
        ("a b c\n.5\n-.25 .1\n", None),
        ("a b c\n1\n1/2 1\n-1/4 1/10 1\n", None),
        ("50\na b c\n1 .5 -.25\n1 .1\n1\n", 50),
        (",a,b,c\na,1,.5,-.25\nb,,1,.1\nc,,,1\n", None),
        ("a,b,c\n1,.5,-.25\n.5,1,.1\n-.25,.1,1\n", None),
        ('"","a","b","c"\n"a",1,.5,-.25\n"b",.5,1,.1\n"c",-.25,.1,1\n', None),
        ("Table 1: correlations;;;\nN = 50;;;\n;;;\nname;a;b;c\na;1;;\nb;0,5;1;\nc;-0,25;0,1;1\n", 50),
    ],
)
def test_matrices_keep_their_decimals(saved, text, size):
    matrix = read_matrix(path := saved(text))
    assert (matrix.names, matrix.sample_size) == (("a", "b", "c"), size)
    assert matrix.exact[2] == (Fraction(-1, 4), Fraction(1, 10), 1)
    assert matrix.values == ((1, 0.5, -0.25), (0.5, 1, 0.1), (-0.25, 0.1, 1))
    assert load(path, sample_size=50).correlation.tolist() == list(map(list, matrix.values))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a b\n1 .5\n.4 1", "line 3: the matrix is not symmetric: b with a is 0.4 and 0.5"),
        ("a b c\n1\n.9 1\n-.9 .9 1", "not positive definite: c cannot have these covariances with a, b"),
        ("a b c\n1\n0 1\n0 1 1", "c is a linear function of b$"),
        ("a b\n1\n0 0", "b has no variance"),
        ("a b c\n1\n.5 1\n.5 1", "line 4: the row of c has 2 numbers, not 3"),
        ("a b c\n1\n.5 1\n.5", "line 4: the row of c has 1 numbers, not 3"),
        (",a,b,c\na,,.5,.2\nb,.5,1,.1\nc,.2,.1,1", "line 2: the row of a has 2 numbers, not 3; .* no gaps"),
        ("a b c\n1 .5 .2\n.5 1 .1\n1", "line 3: the row of b has 3 numbers, not 2"),
        ("a b\n1\n1/0 1", "line 3: '1/0' is not a number"),
        ("a b\n1\n0 1e999", "line 3: the number '1e999' is too long or too large"),
        ("a b c\n1\n.5 1", "3 names but 2 rows"),
        ("a b c\n1\n.5 1\n* .5 1", r"line 4: '\*' is not a number"),
        ("a;b\n1,234\n0.5;2", "one decimal mark"),
        ("1 .5\n.5 1", "a line of names"),
    ],
)
def test_faulty_matrices_are_refused_by_name(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(saved(text))


def test_a_printed_covariance_is_read_back(saved):
    model = sem.LinearModel('x -> "y z" -> w -> "y z"; x <-> v', fill="random")
    assert sem.realise(model.graph, saved(str(model.covariance()))).model.covariance() == model.covariance()


def test_a_matrix_needs_a_sample_size(saved):
    with pytest.raises(InputError, match="--sample-size"):
        load(saved("a b\n1\n.5 1"))
    with pytest.raises(InputError, match="too few cases"):
        load(saved("3\na b\n1\n.5 1"))


def test_public_matrices(corpus):
    folder = corpus / "tetrad-cov"
    assert read_matrix(folder / "spartina.cov.txt") == read_matrix(folder / "spartina_full_square.txt")
    for path in sorted(folder.iterdir()):
        assert load(path).variables == read_matrix(path).names


def test_one_variable_is_too_few(saved):
    with pytest.raises(InputError, match=r"tests need 2 to [\d,]+ variables, not 1"):
        load(saved(CLEAN), columns=["a"])
