"""Equivalence by skeleton and colliders. Precondition: two DAGs or MAGs, with or without lines.

DAGs must share their unshielded colliders (Verma and Pearl 1990), and MAGs all colliders with order
(Ali, Richardson and Spirtes 2009). The first collider with order on which two MAGs differ is unshielded,
or is `b <-> c` at the end of a discriminating path in one and `b -> c` in the other
(Wienöbst, Bannach and Liśkiewicz 2022).
"""

from sepsolve.clock import check_time
from sepsolve.theorems.marks import Marks


def same_colliders(first: Marks, second: Marks) -> bool:
    if first.near != second.near:
        return False
    for b, heads in first.heads.items():
        if heads != second.heads[b]:
            check_time()
            if first.unshielded(b) != second.unshielded(b):
                return False
            for one, other in ((first, second), (second, first)):
                for c in one.heads[b] - other.heads[b]:
                    if any(q in one.heads[b] for q in one.discriminating(b, c)):
                        return False
    return True
