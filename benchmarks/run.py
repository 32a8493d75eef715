"""sepsolve and the clingo baseline, side by side: times, peak memory and ratios. The answers must agree."""

import argparse
import json
from dataclasses import dataclass
from itertools import cycle, islice, repeat
from statistics import geometric_mean

from measuring import CAP, SEPSOLVE, Workloads, add_folders, heading, measure, row
from shapes import SHAPES

CLASSES = ("dag", "chain", "directed", "reciprocal", "admg")
# A class whose graphs often have no counterpart in the class sought.
FOREIGN = {"dag": "admg", "chain": "admg", "directed": "admg", "reciprocal": "admg", "admg": "chain"}
ARGUMENTS = {"summary": ["--edges-only"], "ask": ["v0 ~> v1"]}


@dataclass(frozen=True)
class Job:
    task: str
    family: str
    n: int
    classes: tuple = CLASSES
    foreign: bool = False

    def __str__(self):
        classes = "" if self.classes == CLASSES else ", " + " and ".join(self.classes)
        return f"{self.task}, {self.family}, n = {self.n}{classes}" + ", foreign truth" * self.foreign


SUITES = {
    "oracle": [Job("count", "oracle", n) for n in (11, 12)],
    "low-order": [Job("find", "low-order", n) for n in (40, 60)],
    "foreign": [Job("find", "low-order", n, foreign=True) for n in (40, 60)],
    "scattered": [Job("find", "scattered", n) for n in (25, 40, 100)],
    "queries": [Job(task, "low-order", 40) for task in ("summary", "ask")],
    "summaries": [Job("summary", "low-order", n, ("dag", "reciprocal")) for n in (60, 80)],
    "list": [Job("list", "low-order", 8, ("directed",))],
    "noisy": [Job("best", "noisy", 7, ("dag",)), Job("best", "noisy", 6, ("admg", "path-diagram"))],
}


def as_baseline_says(task, run):
    if task == "list":
        return str(run.lines)
    data = json.loads(run.first_line)
    if task == "summary":
        return f"{len(data['always']) + len(data['sometimes'])} edges possible, {len(data['always'])} certain"
    return str(data) if task == "count" else f"{data['cost']:.0f}" if task == "best" else data["answer"]


def compare(job, graph_class, seed, shape, workloads, enough):
    truth = FOREIGN[graph_class] if job.foreign else None
    stem = workloads.stem(job.family, graph_class, job.n, seed, truth, shape)
    ours = measure(
        [*SEPSOLVE, job.task, *ARGUMENTS.get(job.task, []), f"{stem}.sep", "--json", "--jobs", "1"]
    )
    theirs = measure(workloads.baseline(job.task, stem), min(CAP, enough * ours.seconds))
    said = "" if ours.stopped else as_baseline_says(job.task, ours)
    expected = str(theirs.lines - 1) if job.task == "list" else theirs.first_line
    if not ours.stopped and not theirs.stopped and said != expected:
        raise SystemExit(f"{stem}: sepsolve says {said}, the baseline {expected}")
    ratio = f"{'> ' * theirs.stopped}{theirs.seconds / ours.seconds:.1f}x"
    row(
        job,
        graph_class,
        f"{seed} {shape or ''}",
        said,
        ours,
        theirs,
        ratio,
        f"{ours.megabytes / theirs.megabytes:.2f}",
    )
    return ours, theirs


def shapes_for(seed, varied):
    """Each class gets one shape, and another with each seed."""
    return islice(cycle(SHAPES), seed % len(SHAPES), None) if varied else repeat(None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)}; by default all")
    parser.add_argument("--sizes", type=int, nargs="+", metavar="N", help="only the jobs of these sizes")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument(
        "--enough",
        type=float,
        default=float("inf"),
        metavar="RATIO",
        help="stop the baseline once it has taken this many times as long; ratios are then lower bounds",
    )
    parser.add_argument("--shapes", action="store_true", help=f"graphs of other shapes: {', '.join(SHAPES)}")
    add_folders(parser)
    options = parser.parse_args()
    workloads = Workloads(options.bench, options.workloads)
    heading("job", "class", "seed", "answer", "sepsolve", "baseline", "speed-up", "memory ratio")
    results = {
        job: [
            compare(job, graph_class, seed, shape, workloads, options.enough)
            for seed in options.seeds
            for graph_class, shape in zip(job.classes, shapes_for(seed, options.shapes), strict=False)
        ]
        for suite in options.suites or SUITES
        for job in SUITES[suite]
        if job.n in (options.sizes or [job.n])
    }
    print()
    heading(
        "job",
        "runs",
        "sepsolve",
        "slowest",
        "speed-up",
        "least",
        "baseline stopped",
        "most memory, ours / baseline",
    )
    for job, pairs in results.items():
        ours, theirs = zip(*pairs, strict=True)
        ratios, stopped = [b.seconds / a.seconds for a, b in pairs], sum(run.stopped for run in theirs)
        times = [run.seconds for run in ours]
        memory = " / ".join(f"{max(run.megabytes for run in runs):.0f}" for runs in (ours, theirs)) + " MB"
        speed_up = f"{'> ' * bool(stopped)}{geometric_mean(ratios):.1f}x"
        row(
            job,
            len(pairs),
            f"{geometric_mean(times):.2f} s",
            f"{max(times):.1f} s",
            speed_up,
            f"{min(ratios):.1f}x",
            stopped,
            memory,
        )


if __name__ == "__main__":
    main()
