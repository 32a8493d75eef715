"""A script's parameters and constraints."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.formats import grammars

REGRESSION, LOADING, COVARIANCE, COMPOSITE, INTERCEPT = "~", "=~", "~~", "<~", "~1"
PATHS = (REGRESSION, LOADING, COVARIANCE, COMPOSITE)
_HINT = "a formula looks like y ~ x1 + 0.5*x2, and a name holds only letters, digits, dots and underscores"
_IN_R = re.compile(r"""(?m)^[^#\n~]*?(?:<-|=|\()\s*(['"])((?:(?!\1)[^~])*~(?:(?!\1)[\s\S])*)\1""")
_CONSTRAINT = re.compile(r"([^~]+?)(:=|==|<=?|>=?)([^~]+)")
# Comments, constraints, strings, arguments, labels and numbers hold no variable.
_OUTLINE = r"""(?xm) [#!].* | ^[^~\n]*?(?:[:=]=|[<>](?!~))[^~\n]*+$ | "[^"\n]*" | '[^'\n]*' | \([^()#!]*+\)
    | (?P<name>[^\W\d][\w.]*+)(?!\s*+[*?(]) | [\w.]++ | (?P<open>\() | (?P<close>\))"""
_NO_VALUE = ("start", "lower", "upper", "prior", "efa", "rv")


@dataclass
class Parameter:
    left: str
    operator: str
    right: str
    line: int | None = None
    values: tuple[float | None, ...] = ()  # one for each group; None is free
    labels: tuple[str, ...] = ()
    written: list[tuple[str, str]] = field(default_factory=list)  # the text up to the operator, and after it

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


class Constraint(NamedTuple):
    left: str
    operator: str
    right: str

    def __str__(self) -> str:
        return " ".join(self)


class Script(NamedTuple):
    parameters: list[Parameter]
    constraints: list[Constraint]


def parse_script(text: str) -> Script:
    parameters: dict[tuple[str, ...], Parameter] = {}
    constraints = []
    grammars.check_size(_OUTLINE, text := _model_string(text))
    for number, formula in _formulas(text):
        check_time()
        if re.match(r"(?i)(level|group|block|class)\s*:(?!=)[^~]*$", formula):
            cause = f"'{formula}' starts a block with a graph of its own; give one block at a time"
            raise InputError(cause, line=number)
        if constraint := _CONSTRAINT.fullmatch(formula):
            constraints.append(Constraint(*map(str.strip, constraint.groups())))
            continue
        try:
            _add(parameters, formula, number)
        except InputError as error:
            raise InputError(error.cause, line=number) from None
    return Script(list(parameters.values()), constraints)


def _model_string(text: str) -> str:
    """The model, which may stand as a string in R code."""
    if quoted := re.fullmatch(r"""\s*(['"])(.*)\1\s*""", text, re.S):
        return grammars.only(text, *quoted.span(2))
    found = list(_IN_R.finditer(text)) if re.search(r"""(?m)^[^#!~\n]*(?:<-|=)\s*['"]""", text) else []
    if len(found) > 1:
        cause = "a second model starts here; give one at a time"
        raise InputError(cause, line=grammars.line_at(text, found[1].start(2)))
    return grammars.only(text, *found[0].span(2)) if found else text


def _formulas(text: str) -> Iterator[tuple[int, str]]:
    start, parts = 0, list[str]()
    for number, row in enumerate(text.split("\n"), 1):
        code = re.split("[#!]", row.replace("˜", "~").replace("∼", "~").replace("−", "-"))[0]
        for part in filter(None, (" ".join(part.split()) for part in code.split(";"))):
            if parts and parts[-1][-1] not in "+*~(,?=" and not re.match(r"[-+*/~)=?,]|<~", part):
                yield start, " ".join(parts)
                parts = []
            start = start if parts else number
            parts.append(part)
    if parts:
        yield start, " ".join(parts)


def _add(parameters: dict[tuple[str, ...], Parameter], formula: str, number: int) -> None:
    tree: Any = grammars.parse("lavaan/formula", formula, _HINT)
    operator = tree.children[1].replace(" ", "")
    lefts, rights = (
        [list(map(_text, term.children)) for term in side.children] for side in tree.children[::2]
    )
    for left in lefts:
        for right in rights:
            a, b, kind = left[-1], right[-1], operator
            if _number(b) is not None and operator in (REGRESSION, LOADING):
                b, kind = (a, LOADING) if operator == LOADING else ("1", INTERCEPT)
            elif a == b and operator in (REGRESSION, COMPOSITE):
                raise InputError(f"{a} is regressed on itself")
            for name in (a, b) if kind in PATHS else (a,):
                if not re.fullmatch(r"(?![\d-])[\w.:]+", name):
                    raise InputError(f"expected a variable, not {name}; {_HINT}")
            key = (kind, *(sorted((a, b)) if kind == COVARIANCE else (a, b)))
            parameter = parameters.setdefault(key, Parameter(a, kind, b, number))
            parameter.written.append((f"{''.join(left)} {operator}", "".join(right)))
            for modifier, sign in zip(right[:-1:2], right[1::2], strict=True):
                if sign == "*":  # and not the ? of a starting value
                    _modify(parameter, modifier)


def _text(factor: Any) -> str:
    return factor.replace(" ", "") if isinstance(factor, str) else "".join(factor.children).strip()


def _modify(parameter: Parameter, modifier: str) -> None:
    function, bracket, rest = (part.strip() for part in modifier.partition("("))
    if function in _NO_VALUE and bracket:
        return
    inside = re.sub(r"^c\s*\((.*)\)$", r"\1", rest[:-1].strip()) if bracket else modifier
    words = [word.strip() for word in inside.split(",")]
    if all(word == "NA" or _number(word) is not None for word in words) and (
        not bracket or function in ("", "-", "c", "fixed")
    ):
        parameter.values = tuple(map(_number, words))
    elif not bracket or function in ("c", "label", "equal"):
        parameter.labels = tuple(word.strip("\"'").replace(" ", "") for word in words)
    elif re.search(r"(?<![\w.])0+\.?0*(?![\d.])|\blog|\w\s*-", modifier):
        raise InputError(f"write {modifier} as a number, so that it is clear whether the path is there")
    else:
        parameter.values = (float("nan"),)  # fixed at some number but 0


def _number(word: str) -> float | None:
    return float(word) if re.fullmatch(r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", word) else None


def zeros(script: Script) -> list[bool]:
    """For each parameter, whether it is fixed at 0: by itself, by a shared label or by a constraint."""
    equal = [(c.left, c.right) for c in script.constraints if c.operator == "=="]
    equal += [(b, a) for a, b in equal]
    zero = {a for a, b in equal if _number(b) == 0}
    found = [False] * len(script.parameters)
    while True:
        check_time()
        before = len(zero)
        zero.update(a for a, b in equal if b in zero)
        for i, p in enumerate(script.parameters):
            own = {f".p{i + 1}."} | (set() if p.labels else {str(p).replace(" ", "")})  # lavaan's own labels
            if set(p.values) == {0} or own & zero or (p.labels and zero.issuperset(p.labels)):
                found[i] = True
                zero.update(own, p.labels)
        if len(zero) == before:
            return found
