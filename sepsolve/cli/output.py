"""Answers go to stdout, notes to stderr, and the verdict into the exit code."""

import json
import sys
from collections.abc import Mapping
from typing import NoReturn

YES, NO, BAD_INPUT, UNKNOWN = range(4)
CODE_OF = {"yes": YES, "no": NO, "unknown": UNKNOWN}
INTERRUPTED, PIPE_CLOSED = 130, 141


def note(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def answer(as_json: bool, data: Mapping[str, object], text: str, code: int = YES) -> NoReturn:
    print(compact(data) if as_json else text)
    sys.exit(code)
