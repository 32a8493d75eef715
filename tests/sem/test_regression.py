from functools import cache
from itertools import permutations
from random import Random

import oracle
import pytest
from sem import plain

from sepsolve import Graph, InputError, Models, sem
from sepsolve.language.reader import parse_formula, parse_names
from sepsolve.logic.regression import consistent, instrumented, zero_coefficient


class Numbers:
    """What regressions and instruments give in one generic model."""

    def __init__(self, graph, rng):
        self.graph, self.values = graph, plain.generic_values(graph, rng)
        sigma = plain.given(plain.covariance(graph.variables, self.values), graph.selected)
        self.given = cache(lambda some: plain.given(self.given(some[:-1]), some[-1:]) if some else sigma)

    def sets(self, *without):
        return list(oracle.subsets(v for v in self.graph.observed if v not in without))

    def estimates(self, x, y, z, some):
        """With z = x this is the regression."""
        sigma = self.given(some)
        return sigma[z, x] != 0 and sigma[z, y] == sigma[z, x] * self.values.get((x, "->", y), 0)

    def regressors(self, x, y):
        return [some for some in self.sets(x, y) if self.estimates(x, y, x, some)]

    def instruments(self, x, y):
        others = [z for z in self.graph.observed if z not in (x, y)]
        return [(z, some) for z in others for some in self.sets(x, y, z) if self.estimates(x, y, z, some)]


def check_random_graph(seed):
    rng = Random(seed)
    graph_class = rng.choice(["path-diagram", "admg", "directed"])
    check_against_numbers(Graph(*plain.random_diagram(rng, 5 + seed % 2, graph_class)), rng)


def check_against_numbers(graph, rng):
    numbers, pairs = Numbers(graph, rng), list(permutations(graph.observed, 2))
    for x, y in [(x, y) for x, y in pairs if (x, "->", y) in graph.edges] + rng.sample(pairs, 2):
        working, instruments = numbers.regressors(x, y), numbers.instruments(x, y)
        for some in numbers.sets(x, y):
            result = sem.regress(graph, x, y, some)
            assert bool(result) == consistent(x, y, some).holds(graph) == (some in working)
            assert (
                result.zero == zero_coefficient(x, y, some).holds(graph) == (numbers.given(some)[x, y] == 0)
            )
            for z in set(graph.observed) - {x, y, *some}:
                assert instrumented(x, y, z, some).holds(graph) == ((z, some) in instruments)
        result = sem.regress(graph, x, y)
        assert bool(result) == consistent(x, y).holds(graph) == bool(working)
        minimal = [(x, *some) for some in working if not any(set(other) < set(some) for other in working)]
        assert sorted(sem.regressors(graph, x, y)) == sorted(minimal)
        found = list(sem.instruments(graph, x, y))
        assert set(found) <= set(instruments)
        assert not any(z == w and set(fewer) < set(some) for z, some in found for w, fewer in instruments)
        assert bool(found) == bool(instruments)
        before = oracle.links(set(graph.edges) - {(x, "->", y)}, ("->", "--"))
        ancestral = any(
            set(some) <= oracle.closure([z, y, *graph.selected], before) for z, some in instruments
        )
        assert instrumented(x, y).holds(graph) == ancestral
        assert ancestral == bool(instruments) or any(oracle.leads(graph.edges, v, v) for v in graph.variables)
        assert {z for z, some in instruments if not some} <= {z for z, _ in found}
        assert bool(result.instrument) == bool(instruments and not working)


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_agree_with_the_computed_coefficient(seed):
    check_random_graph(seed)


@pytest.mark.slow
def test_many_more_verdicts():
    for seed in range(40, 1500):
        check_random_graph(seed)


CLAIMS = [
    "regress a -> b",
    "regress a -> b on a, c",
    "zero a -> b on a, c",
    "instrument a -> b",
    "instrument a -> b by c",
]


@pytest.mark.parametrize("plain_route", [False, True])
@pytest.mark.parametrize("graph_class", ["dag", "admg", "directed", "path-diagram"])
def test_claims_select_the_right_graphs(graph_class, plain_route):
    every = {
        edges: Numbers(Graph(sorted(edges), list("abc")), Random(0))
        for edges in oracle.graphs(graph_class, "abc")
    }
    meanings = [
        lambda numbers: numbers.regressors("a", "b"),
        lambda numbers: numbers.estimates("a", "b", "a", ("c",)),
        lambda numbers: numbers.given(("c",))["a", "b"] == 0,
        lambda numbers: numbers.instruments("a", "b"),
        lambda numbers: numbers.estimates("a", "b", "c", ()),
    ]
    for claim, meaning in zip(CLAIMS, meanings, strict=True):
        models = Models(graph_class, variables=list("abc"), plain=plain_route).where(claim)
        assert {frozenset(g.edges) for g in models} == {edges for edges in every if meaning(every[edges])}


@pytest.mark.parametrize("seed", range(10))
def test_claims_over_equivalent_models(seed):
    rng = Random(seed)
    graph_class = rng.choice(["dag", "directed", "mag"])
    models = Models(graph_class, like=Graph(oracle.random_edges(graph_class, "abcde", rng, 5), list("abcde")))
    members = list(models)
    for claim in [*CLAIMS, "instrument a -> b by c | d"]:
        verdicts = {parse_formula(claim).holds(graph) for graph in members}
        expected = "sometimes" if len(verdicts) == 2 else "always" if True in verdicts else "never"
        assert models.ask(claim).answer == expected


def test_a_conditional_instrument():
    result = sem.regress("W -> Z -> X -> Y; X <-> Y; W -> Y; W -> X", "X", "Y")
    assert (result.answer, result.instrument) == ("no", ("Z", ("W",)))


def test_a_cycle_can_make_an_instrument_need_more_than_ancestors():
    graph = Graph("X -> Y <-> C -> A -> C; X -> A <-> Z")
    assert sem.regress(graph, "X", "Y")
    assert list(sem.instruments(graph, "X", "Y")) == [("Z", ("C", "A"))]
    check_against_numbers(graph, Random(0))


@pytest.mark.slow
def test_instruments_around_a_cycle():
    for seed in range(300):
        rng = Random(seed)
        base = Graph("a -> b <-> c -> d -> c; a -> d <-> e").edges
        more = oracle.random_edges("path-diagram", "abcdef", rng, rng.randint(1, 4))
        check_against_numbers(Graph([*rng.sample(base, rng.randint(5, 6)), *more]), rng)


def test_claims_are_linear_whatever_the_separation_rule():
    graph = Graph("3 -> 1 -> 2 -> 1; 4 -> 2")
    assert zero_coefficient("3", "4", ["1", "2"]).holds(graph, "sigma")


@pytest.mark.parametrize(
    "text",
    [
        *CLAIMS,
        "instrument a -> b by c | d, e",
        "regress on -> by on on, zero",
        "instrument by -> on by regress | instrument",
        "not zero a -> b on a or regress b -> a",
        "regress -> zero",
        "zero, regress _||_ on | by",
        "instrument adjacent zero",
    ],
)
def test_claims_print_as_they_are_written(text):
    assert str(parse_formula(text)) == text


def test_other_spellings():
    assert parse_formula("REGRESS b <- a ON c") == consistent("a", "b", ["a", "c"])
    assert parse_names('{a "b c", not}') == ("a", "b c", "not")


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("regress a <-> b", "belongs to an arrow"),
        ("regress a -> b on b", "regressed on itself"),
        ("instrument a -> b by a", "two places"),
        ("regress a -> b | c", "expected on"),
        ("instrument a -> b by d", "unknown variable"),
    ],
)
def test_bad_claims(claim, cause):
    with pytest.raises(InputError, match=cause):
        Models("dag", variables=list("abc")).ask(claim)


def test_classes_with_lines_are_refused():
    with pytest.raises(InputError, match="no linear models"):
        Models("chain", variables=list("ab")).ask("regress a -> b")
