"""The structural part of a script, as a graph whose factors count as observed.

Graphs with the same covariances for these variables give the same for their indicators, as long as nothing
leads back from an indicator. The rest of the script is kept in the attribute "measurement" for the writer.
"""

import re

from sepsolve.errors import InputError
from sepsolve.formats.lavaan.defaults import indicators_of, latents_of
from sepsolve.formats.lavaan.model import formulas
from sepsolve.formats.lavaan.paths import diagram
from sepsolve.formats.lavaan.script import (
    COMPOSITE,
    COVARIANCE,
    LOADING,
    PATHS,
    REGRESSION,
    Parameter,
    Script,
    parse_script,
    zeros,
)
from sepsolve.formats.sketch import Sketch


def read(text: str) -> Sketch:
    script = parse_script(text)
    indicators, factors = indicators_of(script.parameters), set(latents_of(script.parameters))
    fixed = []
    for p, zero in zip(script.parameters, zeros(script), strict=True):
        _check(p, zero, indicators)
        measures = (
            p.operator not in PATHS or p.operator == LOADING or not indicators.isdisjoint((p.left, p.right))
        )
        if measures or (p.left == p.right and p.left in factors and not zero):  # a variance may set a scale
            fixed.append(p)
    sketch = diagram(script, lambda v: v not in indicators)
    if factors and sketch.variables:
        measurement = formulas([term for p in fixed for term in p.written]) + _constraints(script, fixed)
        sketch.describe(next(iter(sketch.variables)), "measurement", measurement)
    return sketch


def _check(p: Parameter, zero: bool, indicators: set[str]) -> None:
    if p.operator == COMPOSITE:
        raise InputError(f"the composite {p.left} has no measurement model to hold fixed", line=p.line)
    inside = p.left in indicators, p.right in indicators
    leads_back = inside == (False, True) or (p.operator == COVARIANCE and inside == (True, False))
    if leads_back and not zero and p.operator in (REGRESSION, COVARIANCE):
        raise InputError(
            f"{p} ties an indicator to the structural part, so that part cannot be changed alone; "
            "read the whole model with --from lavaan",
            line=p.line,
        )


def _constraints(script: Script, fixed: list[Parameter]) -> str:
    """Those that speak only of the fixed part."""
    labels, kept = {label for p in fixed for label in p.labels}, ""
    for c in sorted(script.constraints, key=lambda c: c.operator != ":="):
        spoken = c.right if c.operator == ":=" else str(c)
        if labels.issuperset(re.findall(r"(?<![\w.])(?!\.?\d)[\w.]++(?!\s*\()", spoken)):
            labels.add(c.left)
            kept += f"{c}\n"
    return kept
