"""Every command, from the command line and through the API, at one size and at ten times that size.

Command-line times are for the whole process. API times are for the call, in a fresh process that has
imported sepsolve, so they include the modules that the call loads.
Where a job grows exponentially, the larger size has at least ten times the graphs or statements.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from measuring import SEPSOLVE, Workloads, add_folders, heading, measure, row


class Job(NamedTuple):
    command: str  # G is the graph's file, X -> Y one of its arrows, and `INPUTS` has the other capitals
    call: str
    graph_class: str
    n: int
    larger: int | None = None  # in place of 10n
    family: str = "graph"  # with any other, P is the file of a problem that G solves


EXPORT = (
    "from sepsolve.encode.export import dimacs; from sepsolve.search.whole import whole_encoding; "
    "''.join(dimacs(whole_encoding({}.problem)))"
)
MODEL = "s.sem.LinearModel(g, fill='1/3')"


JOBS = [
    Job("separated G X_||_Y", "g.separated(x, y)", "reciprocal", 1000),
    Job("separators G X Y --minimum", "s.minimum_separator(g, x, y)", "reciprocal", 1000),
    Job("implied G", "list(s.implied(g))", "reciprocal", 20),
    Job("convert G --to dagitty", "s.write(g, 'dagitty')", "dag", 1000),
    Job("equivalent G H", "s.equivalent(g, h)", "directed", 20),
    Job("equivalent G H", "s.equivalent(g, h)", "dag", 500),
    Job("classify G", "s.classify(g)", "directed", 20),
    Job("classify G", "s.classify(g)", "reciprocal", 20),
    Job("find --like G --class chain", "s.Models('chain', g).decide()", "reciprocal", 50),
    Job("find --like G --class chain --certificate OUT", "s.certify(s.Models('chain', g))", "directed", 20),
    Job("equivalent G H --certificate OUT", "assert s.certify_equivalence(g, h)", "directed", 5),
    Job("verify C", "assert s.verify(s.read_certificate(c))", "directed", 5),
    Job("count --like G", "s.Models(like=g).count()", "dag", 100),
    Job("summary --like G", "s.Models(like=g).summary()", "dag", 500),
    Job("count --like G", "s.Models(like=g).count()", "directed", 5),
    Job("count --like G", "s.Models(like=g).count()", "reciprocal", 5),
    Job("summary --like G", "s.Models(like=g).summary()", "directed", 5),
    Job("summary --like G", "s.Models(like=g).summary()", "reciprocal", 5),
    Job("list --like G --limit 100000", "sum(1 for _ in islice(s.Models(like=g), 100000))", "directed", 5),
    Job("sample --like G -n 1000", "s.Models(like=g).sample(1000, 1)", "directed", 5),
    Job("ask X~>Y --like G", "s.Models(like=g).ask(f'{x} ~> {y}')", "reciprocal", 20),
    Job("best P", "s.Models().where(p).best()", "dag", 5, 8, "noisy"),
    Job("best P", "s.Models().where(p).best()", "admg", 4, 6, "noisy"),
    Job("export --like G", EXPORT.format("s.Models(like=g)"), "directed", 5),
    Job("export P", EXPORT.format("s.Models().where(p)"), "dag", 5, 12, "low-order"),
    Job("census N", "s.census(n)", "dag", 4, 5),
    Job("census N --class chain", "s.census(n, 'chain')", "chain", 4, 5),
    Job("draw G -o OUT.svg", "s.draw(g)", "admg", 20),
    Job("report --like G -o OUT.html", "s.report(s.Models(like=g))", "directed", 5),
    Job("regress G X->Y", "s.sem.regress(g, x, y)", "admg", 1000),
    Job("structure G", "str(s.sem.Structure(g))", "reciprocal", 100),
    Job("linear covariance G --fill 1/3", f"{MODEL}.covariance()", "admg", 20),
    Job("linear partial G X_||_Y --fill 1/3", f"{MODEL}.partial_correlation(x, y)", "admg", 200),
    Job("linear treks G X Y --fill 1/3", f"list({MODEL}.treks(x, y))", "admg", 20),
    Job("linear simulate G --fill 1/3 -n 1000", f"{MODEL}.simulate(1000)", "admg", 20),
    Job("linear witness G X_||_Y", "s.sem.connecting_model(g, x, y)", "admg", 200),
    Job("linear latents G", "s.sem.latent_for_each_pair(g)", "admg", 1000),
    Job("linear system E", "s.sem.from_equations(**json.loads(e.read_text()))", "directed", 20),
    Job("realise G M", "assert s.sem.realise(g, m)", "admg", 10),
    Job("equivalent G H --covariance", "s.sem.covariance_equivalent(g, h)", "dag", 50),
    Job("fit G --data D", "s.data.fit(g, d)", "dag", 5),
    Job("discover --data D", "s.data.discover(d)", "dag", 5),
    Job("statements --data D --max-given 1", "s.data.statements(d, max_given=1)", "dag", 5),
]
SCRIPT = """
import json, time; from itertools import islice; from pathlib import Path; import sepsolve as s
c, d, e, h, m, p = map(Path, [{C!r}, {D!r}, {E!r}, {H!r}, {M!r}, {P!r}])
start = time.perf_counter()
g, n, x, y = s.read_graph({G!r}), {N}, {X!r}, {Y!r}
{call}
print(time.perf_counter() - start)
"""


def output_of(*arguments):
    done = subprocess.run([*SEPSOLVE, *arguments], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(arguments)} failed:\n{done.stderr}")
    return done.stdout


def arrows_of(graph):
    # Importing sepsolve here would raise the peak memory that each child process inherits.
    return re.findall(r"(\w+) -> (\w+)", Path(graph).read_text())


def equivalent_graph(graph):
    return output_of("list", "--like", graph, "--limit", "9").splitlines()[-1]


def certificate(graph):
    """That the graph is equivalent to another."""
    Path(other := f"{graph}.other").write_text(equivalent_graph(graph))
    output_of("equivalent", graph, other, "--certificate", path := f"{graph}.certificate")
    return Path(path).read_text()


def equations(graph):
    arrows = set(arrows_of(graph))
    variables = sorted({v for arrow in arrows for v in arrow})
    slopes = [["*" if (a, b) in arrows else 0 for a in variables] for b in variables]
    return json.dumps({"y": variables, "B": slopes})


INPUTS = {
    "C": certificate,
    "D": lambda graph: output_of("linear", "simulate", graph, "--fill", "0.5", "-n", "1000"),
    "E": equations,
    "H": equivalent_graph,
    "M": lambda graph: output_of("linear", "covariance", graph, "--fill", "1/3"),
}


def prepared(job, n, seed, workloads):
    stem = workloads.stem(job.family, job.graph_class, n, seed)
    names = {"G": f"{stem}.graph", "P": f"{stem}.sep", "OUT": f"{stem}.out", "N": str(n)}
    arrows = arrows_of(names["G"])
    names["X"], names["Y"] = arrows[len(arrows) // 2]
    for key, make in INPUTS.items():
        names[key] = f"{stem}.{key}"
        if key in job.command.split():
            Path(names[key]).write_text(make(names["G"]))
    return names


def timed(job, names, cap):
    words = job.command.split()
    for key in ("OUT", "X", "Y"):
        words = [word.replace(key, "{" + key + "}") for word in words]
    arguments = [names.get(word, word.format(**names)) for word in words]
    whole = measure([*SEPSOLVE, *arguments], cap)
    call = measure([sys.executable, "-c", SCRIPT.format(call=job.call, **names)], cap)
    return whole, f"> {call.seconds:.0f} s" if call.stopped else f"{float(call.first_line):.2f} s"


def commands_of(*group):
    return re.findall(r"^  (\w+)", output_of(*group, "--help").partition("Commands:")[2], re.MULTILINE)


def rows_for(start):
    return [job for job in JOBS if f"{job.command} ".startswith(f"{start} ")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", help="the first words of the rows to run; by default all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cap", type=float, default=20, help="seconds after which a run is stopped")
    add_folders(parser)
    options = parser.parse_args()
    wanted = options.commands or [*commands_of(), *(f"linear {name}" for name in commands_of("linear"))]
    if lacking := [start for start in wanted if not rows_for(start)]:
        parser.error(f"there is no row for {', '.join(lacking)}")
    workloads = Workloads(options.bench, options.workloads)
    heading("command", "class of G", "n", "command line", "API", "larger n", "command line", "API")
    for job in JOBS:
        if any(job in rows_for(start) for start in wanted):
            cells = ["`" + job.command.replace("|", "\\|") + "`", job.graph_class]
            for n in (job.n, job.larger or 10 * job.n):
                cells += [n, *timed(job, prepared(job, n, options.seed, workloads), options.cap)]
            row(*cells)


if __name__ == "__main__":
    main()
