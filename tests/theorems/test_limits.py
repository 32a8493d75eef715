"""The solver's limit on variables binds only the questions that need the solver."""

import pytest

from sepsolve import InputError, Models, limits

PATH = "a -> b -> c -> d"


@pytest.fixture(autouse=True)
def three_at_most(monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_VARIABLES", 3)


@pytest.mark.parametrize(("name", "count"), [("dag", 4), ("mag", 7)])
def test_theorems_go_past_it(name, count):
    models = Models(name, like=PATH)
    assert models.count() == len(set(models)) == count
    assert models.summary().ancestors["a", "d"] == "sometimes"


@pytest.mark.parametrize(
    "models", [Models(variables=range(4)), Models("directed", PATH), Models("chain", PATH)]
)
def test_the_solver_refuses_before_any_graph_is_listed(models):
    with pytest.raises(InputError, match=r"4 variables.*solver is 3"):
        next(iter(models))
