from collections import Counter
from math import log

import numpy as np
import oracle
import pytest

from sepsolve import Graph, InputError, Models, Note, independent
from sepsolve.data import OwnTest, load, statements


def chain(size=300):
    a, b, c, d = np.random.default_rng(1).normal(size=(4, size))
    b += a
    c += 0.5 * b
    d += 0.2 * c + 0.2 * a
    return {"a": a, "b": b, "c": c, "d": d}


def test_fishers_z_is_that_of_the_residuals():
    from scipy.stats import norm

    columns = chain()
    data = load(columns)
    for x, y, given in oracle.triples("abcd"):
        design = np.array([np.ones(300), *(columns[v] for v in given)]).T
        r = np.corrcoef([columns[v] - design @ np.linalg.lstsq(design, columns[v])[0] for v in (x, y)])[0, 1]
        assert data.p_value(x, y, given) == pytest.approx(
            2 * norm.sf(np.arctanh(abs(r)) * (297 - len(given)) ** 0.5)
        )
        assert data.outcome(x, y, given).evidence == pytest.approx((-300 * log(1 - r * r) - log(300)) / 2)


def test_g2_sums_the_tables_of_the_strata():
    from scipy.stats import chi2, chi2_contingency
    from scipy.stats.contingency import crosstab

    columns = {v: np.digitize(column, [-0.7, 1.5]) for v, column in chain(600).items()}
    data = load({v: [f"level {k}" for k in column] for v, column in columns.items()})
    for x, y, given in oracle.triples("abcd"):
        stratum = sum((columns[v] * 3**i for i, v in enumerate(given)), np.zeros(600))
        tables = [crosstab(columns[x][stratum == s], columns[y][stratum == s]).count for s in set(stratum)]
        parts = [chi2_contingency(table, correction=False, lambda_="log-likelihood") for table in tables]
        expected = chi2.sf(sum(part.statistic for part in parts), sum(part.dof for part in parts))
        assert data.p_value(x, y, given) == pytest.approx(expected)


def test_sparse_tables_leave_their_statements_open():
    data = load({v: np.digitize(column, [-0.5, 0.5]) for v, column in chain(30).items()}, test="g2")
    with pytest.warns(Note, match="18 of 24 tests have too few cases"):
        assert len(statements(data).lines) == 6


def test_the_band_is_open_and_its_ends_are_as_documented():
    p = {("a", "b"): 0.05, ("a", "c"): 0.2, ("b", "c"): 0.21}
    data = OwnTest(["a", "b", "c"], lambda x, y, _: p[x, y])
    lines = statements(data, alpha=0.05, band=0.2, max_given=0).lines
    assert list(map(str, lines)) == ["not a _||_ b", "b _||_ c"]
    lines = statements(data, weights="unit", max_given=0).lines
    assert list(map(str, lines)) == ["not a _||_ b @ 1", "a _||_ c @ 1", "b _||_ c @ 1"]


def test_an_oracles_statements_denote_its_class():
    truth = Graph("a -> b <-> c <- d")
    found = Models("mag").where(statements(OwnTest(truth.variables, truth.separated), alpha=0.5))
    assert set(found) == set(Models("mag", like=truth))


def test_the_best_graphs_are_those_of_brute_force():
    passage = statements(chain(60))
    weight = {line.formula: line.weight for line in passage.lines}
    costs = Counter()
    for model, graphs in oracle.by_model("dag", tuple("abcd")).items():
        wrong = (~independent(*t) if t in model else independent(*t) for t in oracle.triples("abcd"))
        costs[round(sum(weight.get(formula, 0) for formula in wrong), 3)] += len(graphs)
    models = Models("dag").where(passage)
    assert models.best().cost == pytest.approx(min(costs))
    assert models.within(3).count() == sum(n for cost, n in costs.items() if cost <= min(costs) + 3)


def test_an_own_test_is_weighed_if_it_has_a_sample_size():
    [line] = statements(OwnTest(["a", "b"], lambda *_: 0.05, 100)).lines
    assert line.formula == independent("a", "b")
    assert line.weight == pytest.approx((log(100) - 1.96**2) / 2, abs=1e-3)


@pytest.mark.parametrize(
    ("size", "p", "options", "cause"),
    [
        (3, 0.5, {}, "need a sample size"),
        (3, 1.5, {"alpha": 0.05}, r"1.5 for 0 _\|\|_ 1, not a p-value"),
        (3, 0.5, {"alpha": 5}, "between 0 and 1"),
        (3, 0.5, {"band": 0.01}, "cannot end at 0.01"),
        (3, 0.5, {"alpha": 0.1, "weights": "bic"}, "use no level"),
        (40, 0.5, {"alpha": 0.05}, "--max-given 2"),
    ],
)
def test_bad_settings_are_refused(size, p, options, cause):
    with pytest.raises(InputError, match=cause):
        statements(OwnTest(range(size), lambda *_: p), **options)
