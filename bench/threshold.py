"""Times the certified threshold against an uncertified scipy search, in CPU seconds.

Usage: threshold.py BUILD_DIRECTORY

The ratio compares calls inside a running process; the whole command is timed too. The search is
given a hand-derived Jacobian: a grid, a local maximum, and Brent's method in delta.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import brentq, minimize

NAMES = ("r", "p", "q", "rho_red", "rho_blue")
ROWS = [
    (0.3, 0.1, 0.2, 0.7, 0.9),
    (0.3, 0.1, 0.2, 0.5, 0.5),
    (0.1, 0.1, 0.2, 0.1, 0.1),
    (0.2, 0.1, 0.6, 0.9, 0.1),
    (0.5, 0.01, 0.02, 0.9, 0.9),
    (0.4137, 0.2719, 0.0853, 0.6421, 0.2377),
    (0.07, 0.55, 0.45, 0.95, 0.85),
    (0.62, 0.004, 0.31, 0.18, 0.99),
]
REPEATS = 5
GRID = np.meshgrid(np.linspace(0, 1, 21), np.linspace(0, 1, 21))

Row = tuple[float, ...]


def squared_norm(theta_in: Any, theta_out: Any, delta: float, row: Row, norm: str) -> Any:
    r, p, q, red, blue = row
    offset = (p + q) * delta
    total = 1 + offset
    x, y = theta_in + r * offset, theta_out + r * offset
    u, v = total - x, total - y

    def slope(own: Any, other: Any, first: Any, second: Any) -> Any:
        return first * second / (own * first + other * second) ** 2

    follows = y * red + v * (1 - red), y * (1 - blue) + v * blue
    followed = x * red + u * (1 - blue), x * (1 - red) + u * blue
    pair = (1 - p - q) * total / (x * follows[0] + u * follows[1]) ** 2
    a = pair * follows[0] * follows[1] + p * total * (
        r * slope(x, u, red, 1 - blue) + (1 - r) * slope(x, u, 1 - red, blue))
    d = pair * followed[0] * followed[1] + q * total * (
        r * slope(y, v, red, 1 - red) + (1 - r) * slope(y, v, 1 - blue, blue))
    b, c = pair * (red + blue - 1) * x * u, pair * (red + blue - 1) * y * v
    size = a * a + b * b + c * c + d * d
    if norm == "frobenius":
        return size
    return (size + np.sqrt(np.maximum(size * size - 4 * (a * d - b * c) ** 2, 0))) / 2


def search(row: Row, norm: str) -> float:
    def excess(delta: float) -> float:
        best = np.argmax(squared_norm(GRID[0], GRID[1], delta, row, norm))
        found = minimize(lambda at: -squared_norm(at[0], at[1], delta, row, norm),
                         [axis.flat[best] for axis in GRID], bounds=[(0, 1)] * 2)
        return float(-found.fun) - 1

    low = 64 / (row[1] + row[2])
    while excess(low) < 0:
        low /= 4
        if low < 1e-6:
            return 0
    return float(brentq(excess, low, 4 * low, rtol=1e-7))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(build: Path, row: Row, norm: str) -> None:
    settings = [f"{name}={value}" for name, value in zip(NAMES, row)]
    command = [str(build / "paverify"), "threshold", "dmpa", "--format", "json", "--norm", norm]
    command += settings
    timer = [str(build / "bench" / "bench_threshold"), " ".join(settings) + " delta=1", norm]
    call = float(subprocess.check_output(timer + ["6", str(REPEATS)]))
    ours = theirs = float("inf")
    for _ in range(REPEATS):
        start = children_seconds()
        answer = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        ours = min(ours, children_seconds() - start)
        start = time.process_time()
        guess = search(row, norm)
        theirs = min(theirs, time.process_time() - start)
    low, high = float(answer["delta_star_low"]), float(answer["delta_star_high"])
    agrees = low * (1 - 1e-6) <= guess <= high * (1 + 1e-6)
    print(f"{norm:10} {' '.join(map(str, row)):36} {answer['delta_star_high']:>9}"
          f"  command {1e3 * ours:4.1f} ms  call {1e3 * call:4.1f} ms"
          f"  scipy {1e3 * theirs:4.1f} ms  ratio {theirs / call:4.1f}"
          + ("" if agrees else f"  scipy found {guess:.7g}"))


def main() -> None:
    for norm in ("frobenius", "spectral"):
        for row in ROWS:
            compare(Path(sys.argv[1]), row, norm)


if __name__ == "__main__":
    main()
