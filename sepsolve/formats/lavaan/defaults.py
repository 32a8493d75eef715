"""The roles of a script's variables, and the covariances that sem() adds for them."""

from collections.abc import Iterator
from itertools import combinations

from sepsolve.formats.lavaan.script import (
    COMPOSITE,
    COVARIANCE,
    INTERCEPT,
    LOADING,
    PATHS,
    REGRESSION,
    Parameter,
)


def variables_of(parameters: list[Parameter]) -> list[str]:
    named = (
        (p.left, p.right) if p.operator in PATHS else (p.left,)
        for p in parameters
        if p.operator not in ("%", ":~")
    )
    return list(dict.fromkeys(v for some in named for v in some))


def latents_of(parameters: list[Parameter]) -> list[str]:
    factors = {p.left for p in parameters if p.operator in (LOADING, COMPOSITE)}
    return [v for v in variables_of(parameters) if not factors.isdisjoint(v.split(":"))]


def indicators_of(parameters: list[Parameter]) -> set[str]:
    return {p.right for p in parameters if p.operator == LOADING and p.left != p.right}


def default_covariances(parameters: list[Parameter]) -> Iterator[tuple[str, str]]:
    """Paths fixed at 0 count here like any other, as they do in lavaan."""
    variables = variables_of(parameters)
    latent, indicators = set(latents_of(parameters)), indicators_of(parameters)
    outcomes = {p.left for p in parameters if p.operator == REGRESSION}
    predictors = {p.right for p in parameters if p.operator in (REGRESSION, COMPOSITE)}
    blocks: dict[str, list[str]] = {}
    for p in parameters:
        if p.operator == COMPOSITE and p.right not in latent:
            blocks.setdefault(p.left, []).append(p.right)
    # A predictor with a variance, a covariance or an intercept in the script is no longer a given one.
    modelled = {v for p in parameters if p.operator in (COVARIANCE, INTERCEPT) for v in (p.left, p.right)}
    given = predictors.difference(latent, indicators, modelled, *blocks.values())
    groups = [
        [v for v in variables if v in given and outcomes.isdisjoint([v, *v.split(":")])],
        [v for v in variables if v in latent and v not in indicators and v not in outcomes],
        [v for v in variables if v in outcomes and v not in indicators and v not in predictors],
        *blocks.values(),
    ]
    stated = {frozenset((p.left, p.right)) for p in parameters if p.operator == COVARIANCE}
    return (pair for group in groups for pair in combinations(group, 2) if frozenset(pair) not in stated)
