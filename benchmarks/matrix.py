"""Every command, from the command line and through the API, at one size and at ten times that size.

Command-line times are for the whole process. API times are for the call, in a fresh process that has
imported sepsolve, so they include the modules that the call loads.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from measuring import SEPSOLVE, Workloads, add_folders, heading, measure, row


class Job(NamedTuple):
    command: str  # G is the graph's file, H an equivalent graph's, and X -> Y one of its arrows
    call: str
    graph_class: str
    n: int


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
    Job("count --like G", "s.Models(like=g).count()", "dag", 100),
    Job("count --like G", "s.Models(like=g).count()", "directed", 5),
    Job("count --like G", "s.Models(like=g).count()", "reciprocal", 5),
    Job("summary --like G", "s.Models(like=g).summary()", "directed", 5),
    Job("summary --like G", "s.Models(like=g).summary()", "reciprocal", 5),
    Job("list --like G --limit 100000", "sum(1 for _ in islice(s.Models(like=g), 100000))", "directed", 5),
    Job("sample --like G -n 1000", "s.Models(like=g).sample(1000, 1)", "directed", 5),
    Job("ask X~>Y --like G", "s.Models(like=g).ask(f'{x} ~> {y}')", "reciprocal", 20),
    Job("draw G -o OUT.svg", "s.draw(g)", "admg", 20),
    Job("report --like G -o OUT.html", "s.report(s.Models(like=g))", "directed", 5),
    Job("regress G X->Y", "s.sem.regress(g, x, y)", "admg", 1000),
    Job("structure G", "str(s.sem.Structure(g))", "reciprocal", 100),
    Job("linear covariance G --fill 1/3", "s.sem.LinearModel(g, fill='1/3').covariance()", "admg", 20),
    Job("fit G --data D", "s.data.fit(g, d)", "dag", 5),
    Job("discover --data D", "s.data.discover(d)", "dag", 5),
    Job("statements --data D --max-given 1", "s.data.statements(d, max_given=1)", "dag", 5),
]
SCRIPT = """
import time; from itertools import islice; from pathlib import Path; import sepsolve as s
start = time.perf_counter()
g, h, d, x, y = s.read_graph({G!r}), Path({H!r}), Path({D!r}), {X!r}, {Y!r}
{call}
print(time.perf_counter() - start)
"""


def output_of(*arguments):
    return subprocess.run([*SEPSOLVE, *arguments], capture_output=True, text=True, check=True).stdout


def prepared(job, n, seed, workloads):
    stem = workloads.stem("graph", job.graph_class, n, seed)
    names = {"G": f"{stem}.graph", "H": f"{stem}.other", "D": f"{stem}.csv", "OUT": f"{stem}.out"}
    # Importing sepsolve here would raise the peak memory that each child process inherits.
    text = Path(names["G"]).read_text()
    arrows = re.findall(r"(\w+) -> (\w+)", text)
    names["X"], names["Y"] = arrows[len(arrows) // 2]
    if " H" in job.command:
        Path(names["H"]).write_text(output_of("list", "--like", names["G"], "--limit", "9").splitlines()[-1])
    if " D" in job.command:
        Path(names["D"]).write_text(
            output_of("linear", "simulate", names["G"], "--fill", "0.5", "-n", "1000")
        )
    return names


def timed(job, names):
    words = job.command.split()
    for key in ("OUT", "X", "Y"):
        words = [word.replace(key, "{" + key + "}") for word in words]
    arguments = [names.get(word, word.format(**names)) for word in words]
    whole = measure([*SEPSOLVE, *arguments])
    call = measure([sys.executable, "-c", SCRIPT.format(call=job.call, **names)])
    return whole, f"> {call.seconds:.0f} s" if call.stopped else f"{float(call.first_line):.2f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", help="by default all")
    parser.add_argument("--seed", type=int, default=1)
    add_folders(parser)
    options = parser.parse_args()
    workloads = Workloads(options.bench, options.workloads)
    heading("command", "class of G", "n", "command line", "API", "at 10n: command line", "API")
    for job in JOBS:
        if not options.commands or job.command.split()[0] in options.commands:
            results = [timed(job, prepared(job, n, options.seed, workloads)) for n in (job.n, 10 * job.n)]
            row("`" + job.command.replace("|", "\\|") + "`", job.graph_class, job.n, *results[0], *results[1])


if __name__ == "__main__":
    main()
