"""Linear models: covariances, regression, realisability, and the structure of reciprocal graphs.

Names are imported on first use.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "covariance": ["Covariance"],
    "equivalence": ["CovarianceEquivalence", "covariance_equivalent"],
    "latents": ["construct_latent_graph", "construct_latent_model", "latent_for_each_pair"],
    "model": ["LinearModel"],
    "realisation": ["Realisation", "realise"],
    "regression": ["Instrument", "Regression", "instruments", "regress", "regressors"],
    "structure": ["Structure"],
    "systems": ["EquationSystem", "from_equations", "from_lisrel"],
    "witnesses": ["connecting_model", "distinguishing_matrix"],
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
