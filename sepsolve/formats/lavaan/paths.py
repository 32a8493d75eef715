"""The path diagram of a script, with notes on what the script says beyond it."""

from collections import Counter
from collections.abc import Callable

from sepsolve.errors import InputError
from sepsolve.formats.lavaan.defaults import default_covariances, variables_of
from sepsolve.formats.lavaan.script import (
    COMPOSITE,
    COVARIANCE,
    LOADING,
    PATHS,
    REGRESSION,
    Parameter,
    Script,
    zeros,
)
from sepsolve.formats.sketch import Sketch, listed
from sepsolve.graphs.edges import ARC, ARROW, BACK
from sepsolve.graphs.pattern import HEAD, MARKS

_SIGNS = {REGRESSION: BACK, COMPOSITE: BACK, LOADING: ARROW, COVARIANCE: ARC}


def diagram(script: Script, kept: Callable[[str], bool] = lambda _: True) -> Sketch:
    """The edges among the kept variables."""
    sketch = Sketch("graph")
    sketch.add(*filter(kept, variables_of(script.parameters)))
    seen = [
        (p, zero)
        for p, zero in zip(script.parameters, zeros(script), strict=True)
        if p.operator in PATHS and kept(p.left) and kept(p.right)
    ]
    present = [p for p, zero in seen if not zero and p.left != p.right]
    for p in present:
        sketch.join(p.left, MARKS[_SIGNS[p.operator]], p.right, p.line)
    added = [(a, b) for a, b in default_covariances(script.parameters) if kept(a) and kept(b)]
    for a, b in added:
        sketch.join(a, MARKS[ARC], b)
    _check_composites(sketch, present)
    exact = [p.left for p, zero in seen if zero and p.operator == COVARIANCE and p.left == p.right]
    remarks = {
        "sem() adds these covariances by default, so they are edges": [f"{a} ~~ {b}" for a, b in added],
        "these paths are absent in some groups only, and are kept": [
            str(p) for p in present if 0 in p.values
        ],
        "equality constraints and fixed values are outside what separation sees, so graphs with the same "
        "separations may fit differently": _constraints(script, [p for p, zero in seen if not zero]),
        "a variable with no error term can bring independences that separation does not see": exact,
    }
    sketch.notes += [f"{remark}: {listed(items, 100)}" for remark, items in remarks.items() if items]
    return sketch


def _constraints(script: Script, parameters: list[Parameter]) -> list[str]:
    uses = Counter(label for p in script.parameters for label in set(p.labels))
    labels = dict.fromkeys(label for p in parameters for label in p.labels)
    shared = [f"label {label}" for label in labels if uses[label] > 1 or "~" in label]
    # A fixed loading or variance of a factor may only set its scale.
    fixed = [p for p in parameters if any(p.values) and p.left != p.right]
    scales = Counter(p.left for p in fixed if p.operator == LOADING)
    values = [f"the value of {p}" for p in fixed if p.operator != LOADING or scales[p.left] > 1]
    stated = [
        str(c)
        for c in script.constraints
        if c.operator != ":=" and not (c.operator == "==" and c.left in uses and c.right == "0")
    ]
    return shared + stated + values


def _check_composites(sketch: Sketch, present: list[Parameter]) -> None:
    parts = {(p.right, p.left) for p in present if p.operator == COMPOSITE}
    composites = {c for _, c in parts}
    for (a, at_a, at_b, b), line in sketch.links.items():
        for other, mark, v in ((a, at_b, b), (b, at_a, a)):
            if mark == HEAD and v in composites and (other, v) not in parts:
                raise InputError(
                    f"the composite {v} depends on {other}, or covaries with it; lavaan passes that on "
                    f"to its parts, which arrows into {v} cannot show, so write {v} as a variable with ~",
                    line=line,
                )
