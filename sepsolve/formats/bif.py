"""The structure in a BIF file. The tables, which are nearly all of the file, are passed over unparsed."""

import re

from sepsolve.errors import InputError, unknown
from sepsolve.formats.sketch import Sketch
from sepsolve.graphs.edges import spell

_COMMENT = re.compile(r'("[^"\n]*")|//.*|/\*(?s:.*?)(?:\*/|\Z)')
_BODY = r'(?:[^{}"]++|"[^"]*+")'
_BLOCK = re.compile(
    rf"\s*+(?:(?i:(network|variable|probability))\b({_BODY}*+)\{{(?:{_BODY}|\{{{_BODY}*+\}})*+\}};?|(\S))"
)
_NAME = re.compile(r'"([^"]*)"|([^\s,|()"]+)')


def read(text: str) -> Sketch:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).rstrip()
    sketch, line, position = Sketch("graph"), 1, 0
    families: dict[str, tuple[list[str], int]] = {}
    for block in _BLOCK.finditer(text):
        start = block.start(3 if block[3] else 1)
        line, position = line + text.count("\n", position, start), start
        if block[3]:
            raise InputError("expected a whole network, variable or probability block", line=line)
        names = [quoted or bare for quoted, bare in _NAME.findall(block[2])]
        if block[1].lower() == "variable":
            if len(names) != 1:
                raise InputError("a variable has one name; put a name with a space in quotes", line=line)
            sketch.add(names[0])
        elif block[1].lower() == "probability":
            if not names or names[0] in families:
                raise InputError("each probability block is for a variable of its own", line=line)
            families[names[0]] = names[1:], line
    for child, (parents, line) in families.items():
        if odd := [v for v in (child, *parents) if v not in sketch.variables]:
            raise unknown("variable", odd[0], sketch.variables).at(None, line)
        for parent in parents:
            sketch.arrow(parent, child, line)
    if bare := [v for v in sketch.variables if v not in families]:
        raise InputError(
            f"{spell(bare[0])} has no probability block to name its parents; is the file cut short?"
        )
    return sketch
