"""From data to statements, fits and graphs. Names are imported on first use, as most need numpy."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Data": "independence",
    "Discovery": "adaptive",
    "Fit": "fitting",
    "Matrix": "matrices",
    "OwnTest": "independence",
    "Ranked": "climbing",
    "Score": "fitting",
    "discover": "adaptive",
    "fit": "fitting",
    "greedy": "climbing",
    "load": "loading",
    "read_matrix": "matrices",
    "statements": "stating",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sepsolve.data' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
