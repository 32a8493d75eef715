"""Timing whole processes, and making workloads."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

os.environ.pop("PYTHONUNBUFFERED", None)  # it would cost a system call for each line printed
CAP = 120.0
SEPSOLVE = [str(Path(sys.executable).with_name("sepsolve"))]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    stopped: bool
    first_line: str
    lines: int

    def __str__(self):
        return f"{'> ' * self.stopped}{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(command, cap=CAP):
    """Wall time and peak memory. A run that is stopped counts as `cap` seconds."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        timer = threading.Timer(cap, os.kill, (process.pid, 9))
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        if "Traceback" in (message := errors.read()) or process.returncode == 2:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{message}")
        output.seek(0)
        first_line = output.readline()
        lines = bool(first_line) + sum(1 for _ in output)
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    stopped = process.returncode < 0
    return Run(cap if stopped else seconds, megabytes, stopped, first_line.strip(), lines)


class Workloads:
    """The generator and the baseline, which are kept outside the project, and a folder for their files."""

    def __init__(self, bench, folder):
        self.bench, self.folder = bench, folder
        if not (bench / "workloads.py").exists():
            raise SystemExit(f"{bench} holds no workloads.py and baseline.py; name their folder with --bench")
        folder.mkdir(parents=True, exist_ok=True)

    def stem(self, family, graph_class, n, seed, truth=None, shape=None):
        """Without a `shape` from shapes.py, the graph is the generator's own."""
        truth = truth or graph_class
        stem = self.folder / "-".join(map(str, [family, graph_class, n, seed, truth, *[shape] * bool(shape)]))
        if not Path(f"{stem}.graph").exists():
            arguments = [family, graph_class, str(n), str(seed), stem]
            if shape:
                command = [Path(__file__).with_name("shapes.py"), self.bench, shape, *arguments, truth]
            else:
                command = [self.bench / "workloads.py", *arguments, "--truth", truth]
            subprocess.run([sys.executable, *command], check=True)
        return stem

    def baseline(self, task, stem):
        return [sys.executable, self.bench / "baseline.py", task, f"{stem}.json"]


def add_folders(parser):
    parser.add_argument("--bench", type=Path, default=Path(__file__).parents[2] / "shared" / "bench")
    parser.add_argument("--workloads", type=Path, default=Path(tempfile.gettempdir()) / "sepsolve-workloads")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    row(*cells)
    print("|---" * len(cells) + "|")
