"""Times `solve` against PARI/GP and mpmath, and checks that all three agree.

Usage: python3 bench/solve.py BUILD [POINTS]

POINTS is the length of the sweep whose memory and threads are measured (1000000; 0 skips it).
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import mpmath

NAMES = ("r", "p", "q", "rho_red", "rho_blue", "delta")
STEP = Fraction(1, 1000)
MODELS = {
    "one fixed point": ("3/10", "1/10", "1/5", "7/10", "9/10", "3"),
    "three fixed points": ("9/20", "1/100", "1/50", "9/10", "9/10", "1"),
    "heterophily": ("7/20", "1/40", "29/500", "23/100", "31/100", "1/2"),
}
SOLVES = {50: 1000, 10000: 30}


class Run(NamedTuple):
    output: str
    cpu: float
    wall: float


def run(command: list[str], feed: str = "", keep: bool = True) -> Run:
    before, start = os.times(), time.perf_counter()
    sink = subprocess.PIPE if keep else subprocess.DEVNULL
    output = subprocess.run(command, input=feed, stdout=sink, text=True, check=True).stdout
    after = os.times()
    cpu = after.children_user + after.children_system
    return Run(output, cpu - before.children_user - before.children_system,
               time.perf_counter() - start)


def sweep_command(build: Path, model: tuple[str, ...], count: int, digits: int,
                  threads: int = 1) -> list[str]:
    last = Fraction(model[-1]) + (count - 1) * STEP
    words = [f"{name}={value}" for name, value in zip(NAMES, model)]
    words[-1] += f":{last}:{STEP}"
    return [str(build / "paverify"), "solve", "dmpa", *words, "--format", "json",
            "--digits", str(digits), "--threads", str(threads)]


def pari(model: tuple[str, ...], count: int, digits: int, whole: bool) -> Run:
    script = Path(__file__).with_suffix(".gp").read_text()
    return run(["gp", "-q", "-f", "-s", "256M", "-D", f"realprecision={digits}"],
               f"{script}\nsweep({', '.join(model)}, {count}, {int(whole)});\n")


def findroot(model: tuple[str, ...], shift: Fraction) -> list[Any]:
    """One fixed point, from the start (r, r), and its rates."""
    exact = [Fraction(value) for value in model]
    exact[-1] += shift
    r, p, q, a, b, delta = (mpmath.mpf(x.numerator) / x.denominator for x in exact)
    red, blue, old = (p + q) * r * delta, 1 + (p + q) * (1 - r) * delta, 1 - p - q

    def rates(u: Any, v: Any) -> list[Any]:
        xr, xb, yr, yb = u + red, blue - u, v + red, blue - v
        d1, d2 = xr * a + xb * (1 - b), xr * (1 - a) + xb * b
        d3, d4 = yr * a + yb * (1 - a), yr * (1 - b) + yb * b
        k = old / (xr * d3 + xb * d4)
        w1, w2, w3, w4 = p * r / d1, p * (1 - r) / d2, q * r / d3, q * (1 - r) / d4
        return [w1 * a + w2 * (1 - a) + k * d3, w3 * a + w4 * (1 - b) + k * d1,
                w1 * (1 - b) + w2 * b + k * d4, w3 * (1 - a) + w4 * b + k * d2]

    def residual(u: Any, v: Any) -> list[Any]:
        alpha = rates(u, v)
        return [q * r + (u + red) * alpha[0] - u, p * r + (v + red) * alpha[1] - v]

    root = mpmath.findroot(residual, (r, r), maxsteps=100)
    return [*root, *rates(*root)]


def numbers(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [number for item in value for number in numbers(item)]
    return [mpmath.mpf(value)] if re.match(r"-?\d", value) else []


def require_agreement(ours: list[Any], theirs: list[Any], digits: int) -> None:
    slack = mpmath.mpf(10) ** (15 - digits)
    if len(ours) != len(theirs) or any(abs(x - y) > slack for x, y in zip(ours, theirs)):
        sys.exit("the answers differ")


def compare(build: Path, label: str, model: tuple[str, ...], digits: int, count: int) -> None:
    mpmath.mp.dps = digits
    words = " ".join(f"{name}={value}" for name, value in zip(NAMES, model))
    api = float(run([str(build / "bench" / "bench_solve"), str(digits), str(count), words]).output)
    pari_rates = pari(model, count, digits, False).cpu / count
    command = run(sweep_command(build, model, 3 * count, digits))
    pari_whole = pari(model, count, digits, True)
    tries = max(count // 20, 1)
    start = time.process_time()
    roots = [findroot(model, n * STEP) for n in range(tries)]
    newton = (time.process_time() - start) / tries

    points = json.loads(command.output.partition("\n")[0])["fixed_points"]
    ours = [numbers(list(point.values())) for point in points]
    theirs = re.findall(r"[^][,]+", pari_whole.output.partition("\n")[0].replace(" ", ""))
    require_agreement(sum(ours, []), numbers(theirs), digits)
    nearest = min(ours, key=lambda point: float(abs(point[0] - roots[0][0])))
    require_agreement(nearest[:2] + nearest[8:12], roots[0], digits)

    for job, cost, peer in (("C API, points and rates", api, pari_rates),
                            ("command, all printed", command.cpu / (3 * count),
                             pari_whole.cpu / count)):
        print(f"{digits:>6} {label:<19} {job:<24} {cost * 1e3:8.3f} {peer * 1e3:8.3f} "
              f"{peer / cost:6.1f}x {newton * 1e3:9.2f} {newton / cost:6.1f}x")


def peak_megabytes(command: list[str]) -> float:
    """The kernel's own count would start from this interpreter's size, so GNU time takes it."""
    with tempfile.NamedTemporaryFile("r") as report:
        run(["/usr/bin/time", "-f", "%M", "-o", report.name, *command], keep=False)
        return int(report.read()) / 1024


def scaling(build: Path, points: int) -> None:
    model = MODELS["one fixed point"]
    short = peak_megabytes(sweep_command(build, model, max(points // 100, 5000), 17, 2))
    start = time.perf_counter()
    long = peak_megabytes(sweep_command(build, model, points, 17, 2))
    two = time.perf_counter() - start
    one = run(sweep_command(build, model, points, 17), keep=False).wall
    print(f"{points} points: {long:.1f} MB at the peak, against {short:.1f} MB for a short sweep")
    print(f"one thread {one:.1f} s, two {two:.1f} s: {one / two:.2f}x (target 1.8x)")


def main() -> None:
    build = Path(sys.argv[1])
    points = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    sys.set_int_max_str_digits(0)
    print("CPU ms for a parameter set. Targets: 2x PARI/GP; 10x mpmath, or 2x at 10000 digits.")
    print(f"digits {'model':<19} {'job':<24} {'ours':>8} {'PARI/GP':>8} {'':7} {'mpmath':>9}")
    for digits, count in SOLVES.items():
        for label, model in MODELS.items():
            compare(build, label, model, digits, count)
    if points:
        scaling(build, points)


if __name__ == "__main__":
    main()
