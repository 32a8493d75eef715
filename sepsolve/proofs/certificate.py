"""The certificate file. People store these, so whatever is written here must stay readable.

encodings/certificates.md describes the format. A certificate is untrusted: it is JSON, and only ever data.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sepsolve.errors import InputError
from sepsolve.formats.files import PathLike, read_text, source_name, written

FORMAT = "sepsolve certificate"
VERSIONS = 1, 2  # a file has the lowest that can hold its proof
SPARSE = "sparse"  # in place of the variables of a window
WINDOW_VARIABLES = 400  # the edges of a window are built in full


class Invalid(Exception):
    """The certificate does not prove what it says."""


@dataclass(frozen=True)
class Certificate:
    data: dict[str, Any]

    def __str__(self) -> str:
        return "".join(_laid_out(self.data)) + "\n"

    def __repr__(self) -> str:
        return f"<Certificate: {self.data.get('answer')}>"

    def write(self, path: PathLike) -> None:
        with written(path) as stream:
            stream.write(str(self))

    def dimacs(self) -> str:
        """The formula for an outside checker, with each variable's meaning in a comment."""
        proof = self._proof()
        lines = [f"c {v} {json.dumps(name)}" for v, name in enumerate(proof["variables"], 1)]
        lines.append(f"p cnf {len(proof['variables'])} {len(proof['cnf'])}")
        lines += (" ".join(map(str, [*clause, 0])) for clause in proof["cnf"])
        return "\n".join(lines) + "\n"

    def drat(self) -> str:
        return "\n".join(self._proof()["drat"]) + "\n"

    def _proof(self) -> dict[str, Any]:
        if not isinstance(proof := self.data.get("proof"), dict):
            raise InputError("this certificate rests on a theorem, so it holds no formula and no DRAT proof")
        return proof


def read_certificate(path: PathLike) -> Certificate:
    source = source_name(path)

    def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """A person might read one of two problems, while the other was checked."""
        if len(found := dict(pairs)) < len(pairs):
            raise InputError("this is no certificate: a key stands twice", source)
        return found

    try:
        data = json.loads(read_text(path), parse_int=_whole, object_pairs_hook=unambiguous)
    except json.JSONDecodeError as error:
        raise InputError(f"this is no whole certificate: {error.msg}", source, error.lineno) from None
    except RecursionError:
        raise InputError("this is no certificate: it is nested too deeply", source) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("this is no certificate; 'find --certificate' writes one", source)
    if data.get("version") not in VERSIONS:
        found = json.dumps(data.get("version"))[:20]
        raise InputError(f"the certificate has version {found}; this program reads versions 1 and 2", source)
    return Certificate(data)


def _whole(digits: str) -> int | None:
    """No number in a certificate is long, and a long one is slow to read."""
    return int(digits) if len(digits) < 20 else None


def field(data: Any, key: str, shape: Any) -> Any:
    """`data[key]`, which must have the shape: a type, or a list that holds the shape of each item."""
    if not isinstance(data, dict) or key not in data or not has_shape(data[key], shape):
        raise Invalid(f'"{key}" is missing or malformed')
    return data[key]


def has_shape(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return type(value) is list and all(has_shape(item, shape[0]) for item in value)
    return shape is object or type(value) is shape


def _laid_out(value: Any, indent: str = "") -> Iterator[str]:
    """JSON with a line for each clause and each line of the problem."""
    inner = indent + " "
    if isinstance(value, dict):
        for position, (key, item) in enumerate(value.items()):
            yield f"{',' if position else '{'}\n{inner}{json.dumps(key)}: "
            yield from _laid_out(item, inner)
        yield f"\n{indent}}}" if value else "{}"
    elif isinstance(value, list) and value:
        yield "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
    else:
        yield json.dumps(value)
