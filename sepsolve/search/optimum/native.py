"""Running the kernel as machine code without importing numba, which takes longer than most searches.

Numba compiles the kernel once. Its object code is kept on disk, and later runs load that with llvmlite.
"""

import ctypes
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Thread

import llvmlite  # type: ignore[import-untyped]
from llvmlite import binding as llvm

from sepsolve.errors import LimitReached
from sepsolve.search.optimum.layout import KEEP_STEPS

ENTRY = "sepsolve_search"
SOURCES = [Path(__file__).with_name(name) for name in ("kernel.py", "layout.py", "native.py")]
_Search = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
log = logging.getLogger("sepsolve")


@cache
def search() -> Callable[[object], int]:
    """The kernel's `search`. It takes a ctypes array of addresses."""
    if (code := _stored() or _compiled()) is None:
        from sepsolve.search.optimum import kernel

        return _Search(kernel.search.address or 0)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function = _Search(engine.get_function_address(ENTRY))
    function.engine = engine  # type: ignore[attr-defined]  # the code lives as long as its engine
    return function


def _machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu, features, opt=3, codemodel="jitdefault", jit=True)


def _places() -> Iterator[Path]:
    """Where the code for these sources and this processor may be kept."""
    host = llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_features().flatten()
    key = sha256(b"".join([repr(host).encode(), *map(Path.read_bytes, SOURCES)])).hexdigest()
    name = f"kernel-{key[:24]}.o"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, name)
    else:
        yield Path(__file__).with_name("__pycache__") / name
        yield Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "sepsolve", name)


def _opened(sealed: bytes) -> bytes | None:
    """Code follows its digest, as damaged code must never run."""
    return sealed[32:] if sealed[:32] == sha256(sealed[32:]).digest() else None


def _stored() -> bytes | None:
    for place in _places():
        with suppress(OSError):
            if code := _opened(place.read_bytes()):
                return code
    return None


def _store(sealed: bytes) -> None:
    for place in _places():
        with suppress(OSError):
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(sealed)
            return


def _compiled() -> bytes | None:
    """In a process of its own, which a time limit can end. The next run keeps the finished steps."""
    from shutil import rmtree
    from subprocess import DEVNULL, PIPE, Popen

    from sepsolve.children import with_child

    log.warning("compiling the search for best graphs; this happens once after an install")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if steps := _folder_for_steps():
        environment |= {"NUMBA_CACHE_DIR": str(steps), KEEP_STEPS: "yes"}
    command = [sys.executable, "-P", "-m", __name__]

    def start() -> Popen[bytes]:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment, process_group=0)

    def output(compiler: Popen[bytes]) -> bytes:
        assert compiler.stdout
        return compiler.stdout.read()

    try:
        sealed = with_child(start, output)
    except LimitReached:
        log.warning("the time limit stopped the compiling; a run with more time will finish it")
        raise
    if steps:
        rmtree(steps, ignore_errors=True)
    if code := _opened(sealed):
        _store(sealed)
    return code


def _folder_for_steps() -> Path | None:
    """Named after all the sources, as numba's cache would not notice a change to the layout."""
    for place in _places():
        with suppress(OSError):
            (folder := place.with_suffix(".steps")).mkdir(parents=True, exist_ok=True)
            return folder
    return None


def _object_code() -> bytes | None:
    """None if the code cannot run without numba."""
    from sepsolve.search.optimum.kernel import search

    module, machine = llvm.parse_assembly(search.inspect_llvm()), _machine()
    module.get_function(search.native_name).name = ENTRY
    # Seen as a whole, the kernel never raises, so the calls into numba and Python for that case fall away.
    for function in module.functions:
        if function.name != ENTRY and not function.is_declaration:
            function.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    if all(f.name.startswith("llvm.") for f in module.functions if f.is_declaration):
        return bytes(machine.emit_object(module))
    return None


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    if code := _object_code():
        sys.stdout.buffer.write(sha256(code).digest() + code)
        sys.stdout.flush()
    os._exit(0)  # unloading numba takes a while
