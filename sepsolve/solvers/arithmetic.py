"""Polynomial conditions on real numbers, decided by z3.

z3 runs in a process of its own: deep in algebraic numbers it may not heed an interrupt, but a process can
always be ended. A worker that has answered waits for the next question, and ends when its parent does.
"""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from queue import SimpleQueue
from threading import Thread
from typing import Any, Literal, NamedTuple

from sepsolve.clock import aside, check_time
from sepsolve.errors import LimitReached

DIGITS = 30
MEGABYTES = 4_000

# A polynomial of python-flint, and how it compares with zero.
Condition = tuple[Any, Literal["=", ">", "distinct"]]


class GaveUp(LimitReached):
    """z3 answered "unknown". With another seed it may do better."""


class System(NamedTuple):
    unknowns: Sequence[str]
    conditions: Sequence[Condition]


class Solution(NamedTuple):
    """If it is not `exact`, some values are irrational, and are given to `DIGITS` places."""

    values: dict[str, Fraction]
    exact: bool


def solve(system: System, unless: System | None = None, seed: int = 0) -> Solution | None:
    """Values that meet `system` and leave `unless` with no solution, or None if z3 proves there are none.

    `seed` shuffles the unknowns, on whose order the time depends greatly. Raises `LimitReached` otherwise.
    """
    script = [f"(declare-const {name} Real)" for name in system.unknowns]
    script.append(f"(assert {_conjunction(system.conditions)})")
    if unless:
        bound = "".join(f"({name} Real)" for name in unless.unknowns or ["unused"])
        script.append(f"(assert (forall ({bound}) (not {_conjunction(unless.conditions)})))")
    question = {"script": "".join(script), "unknowns": system.unknowns, "quantified": bool(unless)}
    reply = _ask(question | {"seed": seed})
    if reply["answer"] == "unsat":
        return None
    if reply["answer"] != "sat":
        raise GaveUp(f"z3 gave up ({reply['reason']})")
    return Solution({name: Fraction(text) for name, text in reply["values"].items()}, reply["exact"])


def _conjunction(conditions: Iterable[Condition]) -> str:
    return "(and true " + " ".join(f"({sign} {_term(side)} 0)" for side, sign in conditions) + ")"


def _term(polynomial: Any) -> str:
    names, products = polynomial.context().names(), []
    for powers, factor in polynomial.terms():
        check_time()
        top = f"(- {-factor.p})" if factor < 0 else factor.p
        unknowns = "".join(
            f" {name}" * int(power) for name, power in zip(names, powers, strict=True) if power
        )
        products.append(f"(* (/ {top} {factor.q}){unknowns})")
    return f"(+ 0 {' '.join(products)})"


class _Worker:
    def __init__(self) -> None:
        start = f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as worker; worker.serve()"
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,  # Ctrl-C is for the parent to handle
        )

    def exchange(self, question: str) -> str:
        assert self.process.stdout
        with suppress(OSError, ValueError):  # the worker was ended
            print(question, file=self.process.stdin, flush=True)
            return str(self.process.stdout.readline())
        return ""

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


_idle: dict[int, list[_Worker]] = {}  # by process, since a fork must not share its parent's workers


def _ask(question: dict[str, Any]) -> Any:
    check_time()
    idle = _idle.setdefault(os.getpid(), [])
    try:
        worker = idle.pop()
    except IndexError:
        worker = _Worker()
    try:
        if not (reply := aside(lambda: worker.exchange(json.dumps(question)))):
            raise LimitReached("z3 stopped without an answer")
    except BaseException:
        worker.end()
        raise
    idle.append(worker)
    return json.loads(reply)


@atexit.register
def _end_idle() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.end()


def serve() -> None:
    """The worker's life: a line of JSON out for each line in."""
    questions: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            questions.put(line)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    sys.set_int_max_str_digits(0)
    while True:
        print(json.dumps(_decide(**json.loads(questions.get()))), flush=True)


def _decide(script: str, unknowns: list[str], quantified: bool, seed: int) -> dict[str, Any]:
    import z3

    z3.set_param("memory_max_size", MEGABYTES, "nlsat.seed", seed, "nlsat.shuffle_vars", seed > 0)
    context = z3.Context()  # a fresh one, so that earlier questions do not sway the answer
    steps = ("simplify", "qe-light", "nlqsat") if quantified else ("simplify", "qfnra-nlsat")
    solver = z3.Then(*steps, ctx=context).solver()
    solver.from_string(script)
    if (answer := solver.check()) != z3.sat:
        return {"answer": str(answer), "reason": solver.reason_unknown()}
    model = solver.model()
    values = {name: model.eval(z3.Real(name, context), model_completion=True) for name in unknowns}
    near = {name: v if z3.is_rational_value(v) else v.approx(DIGITS) for name, v in values.items()}
    exact = all(map(z3.is_rational_value, values.values()))
    return {"answer": "sat", "values": {name: v.as_string() for name, v in near.items()}, "exact": exact}
