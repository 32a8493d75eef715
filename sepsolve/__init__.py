"""Exact reasoning about graphical models.

Names are imported on first use, so that a small job pays only for what it needs.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "clock": ["time_limit"],
    "errors": ["InputError", "LimitReached", "Note"],
    "graphs.graph": ["Graph"],
    "logic.adjustment": ["adjusts"],
    "logic.atoms": [
        "adjacent",
        "ancestor",
        "has_edge",
        "independent",
        "inseparable",
        "max_edges",
        "max_parents",
        "tiers",
    ],
    "logic.formulas": ["Formula"],
    "graphs.pattern": ["Pattern"],
    "formats.objects": ["as_graph", "from_matrix", "to_networkx"],
    "formats.reading": ["read_graph", "read_model"],
    "formats.writing": ["write"],
    "models": ["Models"],
    "parallel.checkpoint": ["Checkpoint"],
    "parallel.jobs": ["sharing"],
    "questions": [
        "equivalent",
        "implied",
        "in_class",
        "minimal_separator",
        "minimal_separators",
        "minimum_separator",
    ],
    "search.answers": ["Answer", "Conflict", "Impossible"],
    "search.summary": ["Summary"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'sepsolve' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"sepsolve.{_HOME_OF[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
