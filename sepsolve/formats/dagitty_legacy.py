"""dagitty's first format: a line for each variable, a blank line, and the children of each or a matrix."""

import re
from urllib.parse import unquote

from sepsolve.errors import InputError, unknown
from sepsolve.formats.sketch import Sketch
from sepsolve.graphs.pattern import HEAD

_ROLES = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent"}
_VARIABLE = re.compile(r"(\S+)\s+([EOAU1]+)(?:\s+@(\S+,\S+))?")


def fits(text: str) -> bool:
    return bool(_VARIABLE.fullmatch(text.lstrip().partition("\n")[0].strip()))


def read(text: str) -> Sketch:
    sketch = Sketch("graph")
    rows = enumerate(map(str.strip, text.split("\n")), 1)
    for number, row in rows:
        if match := _VARIABLE.fullmatch(row):
            sketch.add(v := unquote(match[1]))
            for flag in match[2].replace("1", ""):
                sketch.describe(v, _ROLES[flag])
            if match[3]:
                sketch.describe(v, "pos", match[3])
        elif row:
            raise InputError("expected a variable, as in 'X E @0,1', or a blank line", line=number)
        elif sketch.variables:
            break
    variables = list(sketch.variables)
    lists = [(number, [unquote(w) for w in row.split() if w[0] != "@"]) for number, row in rows if row]
    square = len(lists) == len(variables) and all(len(row) == len(variables) for _, row in lists)
    if square and all(word in ("0", "1") for _, row in lists for word in row):
        for a, (number, words) in zip(variables, lists, strict=True):
            for b in (b for b, word in zip(variables, words, strict=True) if word == "1"):
                sketch.arrow(a, b, number)
        return sketch
    arrows = {(row[0], b): number for number, row in lists for b in row[1:]}
    for (a, b), number in arrows.items():
        if odd := [v for v in (a, b) if v not in sketch.variables]:
            raise unknown("variable", odd[0], variables).at(None, number)
        if (b, a) in arrows:
            sketch.join(a, (HEAD, HEAD), b, number)
        else:
            sketch.arrow(a, b, number)
    return sketch
