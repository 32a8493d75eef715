import os

import pytest

from sepsolve import InputError, limits
from sepsolve.formats.files import read_text, written


def test_text_is_composed_and_has_no_mark(tmp_path):
    (tmp_path / "g").write_bytes("e\u0301".encode("utf-8-sig"))
    assert read_text(tmp_path / "g") == "é"


def test_unreadable_files(tmp_path, monkeypatch):
    (tmp_path / "latin").write_bytes("a\né".encode("latin-1"))
    (tmp_path / "long").write_text("a" * 11)
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    for name, cause in {"none": "no such", ".": "folder", "latin": "line 2.*UTF-8", "long": "limit"}.items():
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "g").write_text("old")
    with pytest.raises(KeyboardInterrupt), written(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("g", "old")]


def test_links_and_permissions_survive(tmp_path):
    (path := tmp_path / "g").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    with written(link, binary=True) as stream:
        stream.write(b"new")
    assert link.is_symlink() and path.read_text() == "new" and path.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as end:
        with written(pipe) as stream:
            stream.write("text")
        assert pipe.is_fifo() and end.read() == "text"


def test_a_missing_folder(tmp_path):
    with pytest.raises(InputError, match="cannot write"), written(tmp_path / "none" / "g"):
        pass
