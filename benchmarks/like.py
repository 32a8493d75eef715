"""Questions about the equivalents of cyclic and reciprocal graphs, which the baseline cannot take."""

import argparse
from itertools import product
from statistics import geometric_mean

from measuring import SEPSOLVE, Workloads, add_folders, heading, measure, row
from shapes import SHAPES

JOBS = [("summary", 50), ("count", 50), ("classify", 200), ("equivalent", 200)]


def arguments(task, graph_class, graph):
    if task == "classify":
        return [graph]
    if task != "equivalent":
        return ["--like", graph, "--class", graph_class, "--jobs", "1"]
    other = graph.with_suffix(".other")
    command = [*SEPSOLVE, "list", "--like", graph, "--class", graph_class, "--limit", "3", "-o", other]
    measure(command)
    other.write_text(other.read_text().splitlines()[-1])
    return [graph, other]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[1, 2, 3], help="the first is used for each shape too"
    )
    add_folders(parser)
    options = parser.parse_args()
    workloads = Workloads(options.bench, options.workloads)
    cases = [*((seed, None) for seed in options.seeds), *((options.seeds[0], shape) for shape in SHAPES)]
    heading("job", "class", "runs", "time", "slowest", "stopped", "most memory")
    for (task, n), graph_class in product(JOBS, ("directed", "reciprocal")):
        runs = {}
        for seed, shape in cases:
            graph = workloads.stem("graph", graph_class, n, seed, shape=shape).with_suffix(".graph")
            runs[shape or seed] = measure([*SEPSOLVE, task, *arguments(task, graph_class, graph)])
        worst = max(runs, key=lambda case: runs[case].seconds)
        row(
            f"{task}, n = {n}",
            graph_class,
            len(runs),
            f"{geometric_mean(run.seconds for run in runs.values()):.2f} s",
            f"{runs[worst].seconds:.1f} s ({worst})",
            sum(run.stopped for run in runs.values()),
            f"{max(run.megabytes for run in runs.values()):.0f} MB",
        )


if __name__ == "__main__":
    main()
