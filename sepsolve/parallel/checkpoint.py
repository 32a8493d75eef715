"""The finished parts of a run, in an SQLite file, where each is written whole or not at all."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Self

from sepsolve.errors import InputError

if TYPE_CHECKING:
    from sepsolve.models import Models

FORMAT = 2
_APPLICATION = int.from_bytes(b"seps")


class Checkpoint:
    """Opens or starts the record of a run `about` a set of graphs, or about whatever a text describes."""

    def __init__(self, path: str | os.PathLike[str], about: "Models | str") -> None:
        self.path = os.fspath(path)
        digest = sha256((about if isinstance(about, str) else about.problem.identity()).encode()).hexdigest()
        with self._guarded():
            self._database = sqlite3.connect(os.path.abspath(self.path), timeout=0, check_same_thread=False)
        try:
            self._claim(digest)
        except InputError:
            self._database.close()
            raise

    def _claim(self, digest: str) -> None:
        with self._guarded(), self._database as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute("CREATE TABLE parts (job, part, outcome, PRIMARY KEY (job, part))")
                self.keep("run", "about", [FORMAT, digest])
            elif database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise InputError("this file is not a checkpoint", self.path)
            elif self.recall("run", "about") != [FORMAT, digest]:
                raise InputError(
                    "this is the checkpoint of another problem, command or release; name a new file",
                    self.path,
                )

    def recall(self, job: str, part: object) -> Any:
        with self._guarded():
            query = "SELECT outcome FROM parts WHERE job = ? AND part = ?"
            found = self._database.execute(query, (job, json.dumps(part))).fetchone()
        return found and json.loads(found[0])

    def keep(self, job: str, part: object, outcome: object) -> None:
        with self._guarded(), self._database as database:
            database.execute(
                "REPLACE INTO parts VALUES (?, ?, ?)", (job, json.dumps(part), json.dumps(outcome))
            )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            causes = {
                "SQLITE_NOTADB": "this file is not a checkpoint",
                "SQLITE_BUSY": "another run is using it",
            }
            cause = causes.get(error.sqlite_errorname, f"cannot use it as a checkpoint: {error}")
            raise InputError(cause, self.path) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
