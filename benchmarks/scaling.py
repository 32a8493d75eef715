"""One long count on one process and on two, the sizes of its parts, and the memory of a long list."""

import re
import subprocess
import time
from statistics import median

from measuring import SEPSOLVE, heading, measure, row

COUNT = ["count", "--class", "dag", "--where", "variables a b c d e f g h; a -> b"]
LIST = ["list", "--class", "directed", "--where", "variables a b c d e f", "--output", "/dev/null", "--limit"]


def timed(jobs):
    start = time.perf_counter()
    command = [*SEPSOLVE, *COUNT, "--verbose", "--jobs", str(jobs)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    parts = list(map(float, re.findall(r"a part took ([\d.]+) s", done.stderr)))
    return time.perf_counter() - start, done.stdout.strip(), parts


def main():
    (one, count, _), (two, again, parts) = timed(1), timed(2)
    if count != again:
        raise SystemExit(f"one process counts {count}, and two count {again}")
    heading("graphs", "one process", "two", "speed-up", "parts", "their sum", "median", "first", "longest")
    sizes = (f"{seconds:.2f} s" for seconds in (sum(parts), median(parts), parts[0], max(parts)))
    row(f"{int(count):,}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}x", len(parts), *sizes)
    print()
    heading("graphs listed", "time, peak memory")
    for size in (10**5, 10**6, 10**7):
        row(f"{size:,}", measure([*SEPSOLVE, *LIST, size]))


if __name__ == "__main__":
    main()
