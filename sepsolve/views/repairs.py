"""Repairs as text."""

from collections.abc import Sequence

from sepsolve.search.repairs import Repair


def repairs_text(repairs: Sequence[Repair], more: bool) -> str:
    if not repairs:
        return "no repair: the source graph alone makes it impossible"
    size = len(repairs[0].removed)
    head = f"it becomes possible without {size} line{'s' * (size > 1)}, and with no fewer; remove one of:"
    return "\n".join([head, *(f"  {repair}" for repair in repairs), *["  ... and there are more"] * more])
