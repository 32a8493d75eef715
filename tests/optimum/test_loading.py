"""What a run has to load, and how the kernel's code is kept."""

import subprocess
import sys
import time

import pytest
from llvmlite import binding as llvm

from sepsolve.search.optimum import native

SCRIPT = """
import sys, sepsolve
lines = ["a _||_ b @ 1; not a _||_ b | c @ 2; a _||_ c @ 0.5"] * int(sys.argv[1])
print(sepsolve.Models().where(*lines).best().cost, *(m for m in ("llvmlite", "numba") if m in sys.modules))
"""


def run(copies):
    return subprocess.run([sys.executable, "-c", SCRIPT, str(copies)], capture_output=True, text=True).stdout


def test_no_run_imports_numba_and_a_small_one_needs_no_kernel():
    assert run(1) == "0.5\n"
    assert run(20) == "10 llvmlite\n"


@pytest.mark.slow
def test_damaged_code_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (place,) = native._places()
    place.write_bytes(b"not machine code" * 9)
    assert run(20) == "10 llvmlite\n"
    assert native._stored()


def machine_code(code):
    return [part.data() for part in llvm.ObjectFileRef.from_data(code).sections() if part.is_text()]


@pytest.mark.slow
def test_compiling_goes_on_where_it_was_stopped(tmp_path, monkeypatch):
    native.search()
    usual = native._stored()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    for steps in (3, 9, 15):
        with subprocess.Popen([sys.executable, "-c", SCRIPT, "20"]) as process:
            while process.poll() is None and len(list(tmp_path.rglob("*.nbc"))) < steps:
                time.sleep(0.02)
            process.kill()
        assert not native._stored()
    assert run(20) == "10 llvmlite\n"
    assert machine_code(native._stored()) == machine_code(usual)
    assert list(tmp_path.iterdir()) == list(native._places())
