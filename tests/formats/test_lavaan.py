import random
import re
from itertools import combinations
from pathlib import Path

import pytest

from sepsolve import Graph, InputError, Models, Note
from sepsolve.formats.reading import parse_model, read_graph
from sepsolve.formats.writing import write

SCRIPTS = {
    "m ~ x; y ~ m + 0*x": "x -> m -> y",
    "y ~ x1 + x2": "x1 -> y <- x2 <-> x1",
    "y1 + y2 ~ x": "y1 <- x -> y2 <-> y1",
    "y ~ x1 + x2 + x3; x1 ~~ x2": "x1 -> y <- x2 <-> x1; x3 -> y",
    "y ~ x1 + x2; x1 ~ 1": "x1 -> y <- x2",
    "y1 ~ x; y2 ~ x; z ~ 0*y1": "y1 <- x -> y2 <-> z",
    "m1 ~ x; m2 ~ x; y ~ m1 + m2": "x -> m1 -> y <- m2 <- x",
    "a ~ b; b ~ a": "a -> b -> a",
    "y ~ start(0)*x; z ~ 0?y; w ~ NA*z + label('k')*z; v ~ -1*w": "x -> y -> z -> w -> v",
    "y ~ a*x + 0*x; z ~ a*y": "variables x y z",
    "y ~ 0*x; z ~ equal('y~x')*y": "variables x y z",
    "y ~ a*x; z ~ b*y + c*x; b == c; c == 0; d := a*b; a > 0": "variables x y z; x -> y",
    "y ~ 0*x + NA*x + 1; y ~~ y": "x -> y",
    "y ~ x + # why\n  z ! and why\n  + x:z": 'x -> y <- z <-> x <-> "x:z" <-> z; "x:z" -> y',
    "m ~ x; y ~ m + m:x + (1/sqrt(2))*x": 'x -> m -> y <- x; "m:x" -> y',
    "f =~ a + b; g =~ c + d; y ~ f + x": "latent f g; a <- f -> b; c <- g -> d; g <-> f -> y <- x",
    "f =~ a; g =~ b; h =~ f + g": "latent f g h; a <- f <- h -> g -> b",
    "f =~ 0; y ~ f": "latent f; f -> y",
    "c <~ a + b; y ~ c + x": "latent c; a -> c <- b <-> a; c -> y <- x",
}
TWO_FACTORS = "f =~ a + k*b + c\ng =~ d + k*e + h\na ~~ d\nf ~ x\ng ~ p*f\ny ~ g\nb ~ x\nq := p*k\nk > 0\n"


@pytest.mark.parametrize("script", SCRIPTS)
def test_reads(script):
    assert parse_model(script) == Graph(SCRIPTS[script])


def test_a_model_inside_r_code():
    code = "library(lavaan)\nmodel <- '\n  # a guess\n  y ~ x\n'\n"
    assert parse_model(code + "fit <- sem(model, data = d, estimator = 'ML')", "fit.R") == Graph("x -> y")


@pytest.mark.parametrize(
    ("script", "remark"),
    [
        ("y ~ a + b", "by default.*a ~~ b"),
        ("f =~ a + b", "lavaan-structure"),
        ("m ~ a*x; y ~ a*m", "equality constraints.*label a"),
        ("m ~ a*x; y ~ b*m; a == 2*b", r"equality constraints.*a == 2\*b"),
        ("y ~ c(0, NA)*x", "some groups only"),
        ("y ~ x; y ~~ 0*y", "no error term"),
    ],
)
def test_notes(script, remark):
    with pytest.warns(Note) as notes:
        parse_model(script)
    assert any(re.search(remark, str(note.message)) for note in notes)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("y ~ x\nz ~ body mass", "line 2.*unexpected"),
        ("y ~ x - z", "unexpected"),
        ("y ~ x +", "unexpected end"),
        ("y ~ x\nz", "line 2"),
        ("y ~ y", "itself"),
        ("y ~ log(x)", "expected a variable"),
        ("y ~ rep(0, 2)*x", "as a number"),
        ("level: 1\ny ~ x\nlevel: 2\ny ~ z", "block"),
        ("c <~ a + b; d <~ e + g", "composite"),
        ("m1 <- 'y ~ x'\nm2 <- 'x ~ y'", "line 2.*second model"),
    ],
)
def test_refuses(script, cause):
    with pytest.raises(InputError, match=cause):
        parse_model(script, "m.lav")


def test_export_cancels_the_defaults():
    assert write(Graph("a -> y <- b -> z"), "lavaan") == "y ~ a + b\nz ~ b\na ~~ 0*b\ny ~~ 0*z\n"


def structures(script, graph_class="dag"):
    structure = parse_model(script, format="lavaan-structure")
    return structure, list(Models(graph_class, like=structure))


def test_structures_keep_the_measurement_model():
    structure, members = structures(TWO_FACTORS)
    assert structure == Graph("x -> f -> g -> y") and len(members) == 4
    measured = set(parse_model(TWO_FACTORS).edges) - set(structure.edges)
    for member in members:
        script = write(member, "lavaan")
        assert "k*b" in script and "k > 0" in script and ":=" not in script
        assert parse_model(script, format="lavaan-structure") == member
        assert set(parse_model(script).edges) == measured | set(member.edges)


@pytest.mark.parametrize("tie", ["y ~ a", "a ~~ y"])
def test_a_structure_that_cannot_be_changed_alone(tie):
    with pytest.raises(InputError, match=r"line 3.*ties an indicator"):
        parse_model(f"f =~ a + b\ny ~ f\n{tie}", format="lavaan-structure")


def test_examples():
    folder = Path(__file__).parents[2] / "examples"
    assert Models(like=read_graph(folder / "mediation.lav")).count() == 4
    assert Models(like=read_graph(folder / "burnout.lav", "lavaan-structure")).count() == 3


# The paths in the table that sem() builds, apart from those that it fixes at 0.
PATHS = """
v <- lavNames(lavaanify(text)); s <- diag(length(v)); dimnames(s) <- list(v, v)
p <- tryCatch(
  parTable(sem(text, do.fit = FALSE, sample.nobs = 500, sample.cov = s, meanstructure = FALSE)),
  error = function(e) FAILED)
p <- p[p$op %in% c("~", "=~", "~~", "<~") & p$lhs != p$rhs & !(p$free == 0 & p$ustart %in% 0), ]
paste(p$lhs, p$op, p$rhs)
"""
SIGNS = {"~": "<-", "<~": "<-", "=~": "->", "~~": "<->"}


def check_against_lavaan(run_r, scripts, graphs, failed="stop(text, e)"):
    answers = run_r("lavaan", PATHS.replace("FAILED", failed), scripts)
    for script, graph, paths in zip(scripts, graphs, answers, strict=True):
        edges = [(a, SIGNS[operator], b) for a, operator, b in map(str.split, paths)]
        assert set(graph.edges) == set(Graph(edges).edges), script


def random_script(rng):
    terms = [f"f{i} =~ {' + '.join(rng.sample('abcdeg', 2))}" for i in range(rng.randrange(3))]
    pairs = list(combinations([*"abuvwxyz", *(term[:2] for term in terms)], 2))
    for a, b in (rng.sample(pair, 2) for pair in rng.sample(pairs, rng.randrange(2, 7))):
        if not (a in "ab" and b[0] == "f"):
            terms.append(
                f"{a} {rng.choice(['~', '~', '~', '~~'])} {rng.choice(['', '', '0*', 'start(0)*'])}{b}"
            )
    return "\n".join(terms)


def random_graph(rng):
    pairs = combinations("abcdef", 2)
    edges = [(a, sign, b) for a, b in pairs for sign in ("->", "<-", "<->") if rng.random() < 0.12]
    return Graph(edges, list("abcdef"), rng.sample("ab", rng.randrange(3)))


def test_lavaan_reads_scripts_as_we_do(run_r):
    rng = random.Random(1)
    scripts = [s for s in SCRIPTS if "==" not in s] + [random_script(rng) for _ in range(150)]
    # lavaan cannot set up every model that it can read.
    table = "lavaanify(text, auto = TRUE, fixed.x = TRUE)"
    check_against_lavaan(run_r, scripts, map(parse_model, scripts), table)


def test_lavaan_reads_the_corpus_as_we_do(run_r, corpus):
    scripts = [path.read_text() for path in sorted(corpus.glob("lavaan/*"))]
    check_against_lavaan(run_r, scripts, map(parse_model, scripts))


def test_lavaan_reads_our_scripts_as_the_same_graph(run_r):
    rng = random.Random(2)
    graphs = [random_graph(rng) for _ in range(150)]
    check_against_lavaan(run_r, [write(graph, "lavaan") for graph in graphs], graphs)


FIT = """
fit <- sem(text, data = PoliticalDemocracy)
c(fitMeasures(fit, c("df", "chisq")))
"""


@pytest.mark.parametrize(
    ("script", "graph_class"),
    [
        ("y1 ~ x1; y2 ~ y1; y3 ~ y1; y2 ~~ 0*y3; y4 ~ y2 + y3", "mag"),
        (
            "f =~ x1 + x2 + x3; g =~ y1 + k*y2 + y3; h =~ y5 + k*y6 + y7; y1 ~~ y5; g ~ f; h ~ g; y8 ~ h",
            "mag",
        ),
    ],
)
def test_equivalent_models_fit_equally_well(run_r, script, graph_class):
    structure, members = structures(script, graph_class)
    rival = structure.variant(structure.edges[1:])
    scripts = [script, *(write(graph, "lavaan") for graph in [*members, rival])]
    original, *fits, other = ([float(x) for x in fit] for fit in run_r("lavaan", FIT, scripts))
    assert len(fits) > 3 and other != pytest.approx(original, abs=1e-3)
    assert all(fit == pytest.approx(original, abs=1e-3) for fit in fits)
