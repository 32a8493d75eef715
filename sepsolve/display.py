"""Showing objects in Jupyter."""

from typing import Any


class Displayed:
    __slots__ = ()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from sepsolve.views.notebook import bundle

        return bundle(self)
