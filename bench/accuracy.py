"""`paverify accuracy` on long tables against the same check in mpmath, in CPU time on one core;
two threads against one, in elapsed time; and whole hunts in the C library's functions.

Usage: accuracy.py BUILD_DIRECTORY [ROWS]
"""
import csv
import itertools
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

import mpmath

PEER_ROWS = 5000
DISTINCT_ROWS = 50000
DENSITY_CLAIMS = """var x, a, b in (0, inf)
let density = exp(a*log(b) + (a - 1)*log(x) - b*x - logGamma(a))
"""
HUNTS = {"log1p": "var x in (-1, inf) let f = log(1 + x)",
         "hypot": "var x, y in (-inf, inf) let f = sqrt(x^2 + y^2)",
         "erfc": "var x in (-inf, inf) let f = erfc(x)",
         "tgamma": "var x in (-inf, inf) let f = Gamma(x)"}


class Job(NamedTuple):
    name: str
    model: str
    inputs: dict[str, float]  # each is uniform from 0 to this
    outputs: list[str]
    formula: Callable[[list[Any]], tuple[Any, ...]]


def dmpa_map(inputs: list[Any]) -> tuple[Any, Any]:
    """F, in the arithmetic of its inputs and with every shared term computed once."""
    r, p, q, red, blue, delta, theta_in, theta_out = inputs
    not_r, not_red, not_blue, births = 1 - r, 1 - red, 1 - blue, p + q
    offset = births * delta
    to_red, to_blue = r * offset, not_r * offset
    x_red, x_blue = theta_in + to_red, 1 - theta_in + to_blue
    y_red, y_blue = theta_out + to_red, 1 - theta_out + to_blue
    xa, xb, xc, xd = x_red * red, x_blue * not_blue, x_red * not_red, x_blue * blue
    ya, yb, yc, yd = y_red * red, y_blue * not_red, y_red * not_blue, y_blue * blue
    red_pairs = x_red * (ya + yb)
    unit = (1 - births) / (red_pairs + x_blue * (yc + yd))
    return (q * r + p * (r * xa / (xa + xb) + not_r * xc / (xc + xd)) + unit * red_pairs,
            p * r + q * (r * ya / (ya + yb) + not_r * yc / (yc + yd)) + unit * y_red * (xa + xb))


def gamma_density(inputs: list[Any]) -> tuple[Any]:
    x, a, b = inputs
    exp, log, log_gamma = ((math.exp, math.log, math.lgamma) if isinstance(x, float)
                           else (mpmath.exp, mpmath.log, mpmath.loggamma))
    return (exp(a * log(b) + (a - 1) * log(x) - b * x - log_gamma(a)),)


def write_table(path: Path, job: Job, rows: int, digits: int) -> None:
    draw = random.Random(1).random
    lines = []
    for _ in range(min(rows, DISTINCT_ROWS)):
        inputs = [most * draw() for most in job.inputs.values()]
        lines.append(",".join(f"{x:.{digits}g}" for x in (*inputs, *job.formula(inputs))) + "\n")
    with path.open("w") as table:
        table.write(",".join([*job.inputs, *job.outputs]) + "\n")
        table.writelines(itertools.islice(itertools.cycle(lines), rows))


def ours(command: list[str], threads: int) -> tuple[float, float, float]:
    """CPU seconds, elapsed seconds, and peak megabytes as GNU time sees them."""
    before = os.times()
    result = subprocess.run(["time", "-f", "%M", *command, "--threads", str(threads)],
                            capture_output=True, text=True, check=True)
    after = os.times()
    return (sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed,
            int(result.stderr.split()[-1]) / 1024)


def peer_seconds_per_row(table: Path, job: Job) -> float:
    mpmath.mp.prec = 106
    start, worst, count = time.process_time(), 0.0, len(job.inputs)
    with table.open() as lines:
        for row in itertools.islice(csv.reader(lines), 1, PEER_ROWS + 1):
            numbers = [float(text) for text in row]
            exact = job.formula([mpmath.mpf(x) for x in numbers[:count]])
            for value, reference in zip(numbers[count:], exact):
                worst = max(worst, abs(float(reference - value)) / math.ulp(value))
    return (time.process_time() - start) / PEER_ROWS


def main() -> None:
    program = Path(sys.argv[1]) / "paverify"
    rows = int(float(sys.argv[2])) if len(sys.argv) > 2 else 10**6
    print(f"{rows} rows; mpmath {mpmath.__version__} ({mpmath.libmp.BACKEND}) on {PEER_ROWS}")
    print("formula  digits  us/row  peak MB  mpmath   ratio  two threads")
    with tempfile.TemporaryDirectory() as folder:
        table, claims = Path(folder) / "results.csv", Path(folder) / "density.claims"
        claims.write_text(DENSITY_CLAIMS)
        jobs = [Job("F", "dmpa", {"r": 1, "p": 0.5, "q": 0.5, "rho_red": 1, "rho_blue": 1,
                                  "delta": 10, "theta_in": 1, "theta_out": 1},
                    ["F_in", "F_out"], dmpa_map),
                Job("density", str(claims), {"x": 20, "a": 30, "b": 3}, ["density"], gamma_density)]
        for job, digits in itertools.product(jobs, (17, 6)):
            write_table(table, job, rows, digits)
            command = [str(program), "accuracy", job.model, str(table)]
            seconds, alone, peak = ours(command, 1)
            together = ours(command, 2)[1]
            peer = peer_seconds_per_row(table, job)
            print(f"{job.name:8} {digits:6} {1e6 * seconds / rows:7.2f} {peak:8.1f} "
                  f"{1e6 * peer:7.1f} {peer * rows / seconds:7.1f} {alone / together:12.2f}")
        print("Targets: a ratio of 20, and 1.8 for two threads.\n\nhunt     seconds")
        for symbol, text in HUNTS.items():
            claims.write_text(text)
            command = [str(program), "accuracy", str(claims), "--library", "libm.so.6",
                       "--symbol", symbol]
            print(f"{symbol:8} {ours(command, 1)[0]:7.2f}")
    print("Target: 5.")


if __name__ == "__main__":
    main()
