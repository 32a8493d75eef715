"""Files in and out."""

import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from sepsolve import limits
from sepsolve.errors import InputError

PathLike = str | os.PathLike[str]
_drafts: set[Path] = set()


def source_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def looks_like_a_path(text: str) -> bool:
    """Whether a string that should be a graph or a problem names a file instead, or is meant to."""
    spelled = re.fullmatch(r"[\w/\\:.-]{1,999}\.[A-Za-z]\w*", text) and "--" not in text
    return bool(spelled) or ("." in text and os.path.isfile(text))


def read_text(path: PathLike) -> str:
    """The text of a UTF-8 file, or of standard input for "-", with accents in their composed form."""
    source = source_name(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError("no such file", source) from None
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else f"cannot read it: {error.strerror}"
        raise InputError(cause, source) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes", source)
    try:
        return unicodedata.normalize("NFC", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text; save the file as UTF-8", source, line) from None


@contextmanager
def written(path: PathLike, binary: bool = False) -> Iterator[IO[Any]]:
    """A stream whose contents appear at `path` whole, or not at all if the block fails."""
    mode, encoding, newline = ("b", None, None) if binary else ("", "utf-8", "\n")
    try:
        if _is_stream(Path(path)):
            with open(path, "a" + mode, encoding=encoding, newline=newline) as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        with draft_beside(target) as draft:
            with open(draft, "x" + mode, encoding=encoding, newline=newline) as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", os.fspath(path)) from None


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An unused name for a file or folder. Whatever still has that name after the block is removed."""
    _drafts.add(draft := target.with_name(f".sepsolve-{os.urandom(8).hex()}"))
    try:
        yield draft
    finally:
        _remove(draft)
        _drafts.discard(draft)


def remove_drafts() -> None:
    """For a process that must end without unwinding."""
    for draft in list(_drafts):
        _remove(draft)


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft, ignore_errors=True)
    else:
        draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    # /dev/stdout may lead to a plain file that the shell holds open.
    descriptor = path.parent == Path("/dev/fd") or path in (Path("/dev/stdout"), Path("/dev/stderr"))
    return descriptor or (path.exists() and not path.is_file())
