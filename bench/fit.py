"""The estimates of `fit pa` against `measure`, and against the same fit in NumPy and SciPy.

Usage: fit.py BUILD [EDGES]. Each starts from the file, and is timed in CPU seconds."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

MODELS = {"hubs": "alpha=0.1 beta=0.8 delta_in=2 delta_out=1",
          "leaves": "alpha=0.5 beta=0.1 delta_in=0.2 delta_out=0.3"}


def fit_delta(ends: NDArray[np.int64], chosen: NDArray[np.bool_],
              nodes: NDArray[np.int64]) -> float:
    """The root of the score of Wan et al. A node's degree runs through each value below its
    last, so the degrees that were chosen come from the final counts."""
    final = np.bincount(ends)
    above = np.cumsum(np.bincount(final)[::-1])[::-1][1:].astype(float)
    above[0] -= np.count_nonzero(~chosen)
    degrees = np.arange(len(above))
    means = np.flatnonzero(chosen) / nodes[chosen]

    def score(delta: float) -> float:
        return float(np.sum(above / (degrees + delta)) - np.sum(1 / (means + delta)))
    return float(brentq(score, 1e-3, 1e3, rtol=1e-8))


def peer(path: Path) -> dict[str, float]:
    """Leaves out the intervals, and relies on nodes that are numbered in order of birth."""
    edges = np.loadtxt(path, dtype=np.int64, delimiter=",", skiprows=1)[:, -2:] - 1
    nodes = np.roll(np.maximum.accumulate(edges.max(axis=1)) + 1, 1)
    nodes[0] = 0
    old_source, old_target = edges[:, 0] < nodes, edges[:, 1] < nodes
    return {"alpha": float(np.mean(~old_source[1:])), "gamma": float(np.mean(~old_target[1:])),
            "delta_in": fit_delta(edges[:, 1], old_target, nodes),
            "delta_out": fit_delta(edges[:, 0], old_source, nodes)}


def timed(*command: str) -> tuple[float, str]:
    """The best of three."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        out = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), out


def main() -> None:
    paverify = f"{sys.argv[1]}/paverify"
    largest = int(float(sys.argv[2])) if len(sys.argv) > 2 else 10**7
    print("Targets at 1e7 edges: fit/measure <= 3, NumPy/fit >= 5.")
    print(f"{'input':8} {'edges':>9} {'fit, s':>8} {'fit/measure':>12} {'NumPy/fit':>10}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        for name, edges in [("hubs", largest // 100), ("hubs", largest), ("leaves", largest)]:
            subprocess.run([paverify, "simulate", "pa", *MODELS[name].split(), "--steps",
                            str(edges - 1), "--edges", path], check=True, capture_output=True)
            ours, out = timed(paverify, "fit", "pa", str(path), "--runs", "0", "--format", "json")
            measure, _ = timed(paverify, "measure", str(path))
            start = time.process_time()
            theirs = peer(path)
            seconds = time.process_time() - start
            for key, value in theirs.items():
                assert abs(json.loads(out)[key] / value - 1) < 1e-6, (key, value, out)
            print(f"{name:8} {edges:9} {ours:8.3f} {ours / measure:12.2f} {seconds / ours:10.1f}")


main()
