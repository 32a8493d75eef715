"""Lists of independences as dagitty and pgmpy print them. Only commas divide names, which may hold spaces."""

import re

from sepsolve import limits
from sepsolve.clock import check_time
from sepsolve.errors import InputError
from sepsolve.logic.atoms import independent
from sepsolve.logic.passage import Passage

_SIGN = re.compile(r"_\|\|?_|[⊥⟂⫫]{1,2}")


def read_independences(text: str, source: str | None) -> Passage:
    passage = Passage(source)
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        check_time()
        if not (row := row.strip("[], ")) or row.startswith("#"):
            continue
        # pgmpy puts each statement in brackets, and Python prints a list of them on one line.
        bracketed = row[0] + row[-1] == "()"
        for statement in re.split(r"\),\s*\(", row[1:-1]) if bracketed else [row]:
            try:
                passage.add(independent(*_sides(statement)), number)
                limits.check_variables(passage.mentioned, of_a_set=True)
            except InputError as error:
                raise error.at(source, number) from None
    return passage


def _sides(statement: str) -> list[list[str]]:
    left, *rest = _SIGN.split(statement)
    if len(rest) != 1 or "|" in left or rest[0].count("|") > 1:
        raise InputError(f"expected a statement such as A _||_ B | C, D, not {statement[:60]!r}")
    return [[v.strip() for v in side.split(",") if v.strip()] for side in (left, *rest[0].split("|"))]
