"""`simulate FILE.claims NAME` against NumPy vectorised over runs, in CPU time on one core.

Usage: processes.py BUILD_DIRECTORY
Our time is the whole command's, with reading and checking the process. The means must agree.
"""
import io
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
RUNS, STEPS, REPEATS = 1000, 50_000, 3
R, P, Q, RHO_RED, RHO_BLUE, DELTA = 0.3, 0.1, 0.2, 0.7, 0.9, 3.0
DMPA = [f"r={R}", f"p={P}", f"q={Q}", f"delta_in={DELTA}", f"delta_out={DELTA}",
        *(f"rho_red{k}={RHO_RED}" for k in "123"), *(f"rho_blue{k}={RHO_BLUE}" for k in "123")]


def numpy_urn(random: Any) -> Any:
    """The total is the same in every run, so it is a scalar, and no division is needed."""
    red = np.ones(RUNS)
    for total in range(2, STEPS + 2):
        red += random.random(RUNS) * total >= red
    return red


def numpy_dmpa(random: Any) -> Any:
    """Draws the event, and then one of four pairs of groups. A newcomer has its end to itself."""
    red_nodes, blue_nodes, red_in, red_out = np.ones((4, RUNS))
    for edges in range(2, STEPS + 2):
        event, pair = random.random((2, RUNS))
        new_source, birth = event < P, event < P + Q
        new_target = birth ^ new_source
        red = (event < P * R) | (new_target & (event < P + Q * R))
        blue = birth ^ red
        x_red = np.where(new_target, red, red_in + DELTA * red_nodes)
        x_blue = np.where(new_target, blue, edges - red_in + DELTA * blue_nodes)
        y_red = np.where(new_source, red, red_out + DELTA * red_nodes)
        y_blue = np.where(new_source, blue, edges - red_out + DELTA * blue_nodes)
        first = x_red * y_red * RHO_RED
        second = first + x_red * y_blue * (1 - RHO_RED)
        third = second + x_blue * y_red * (1 - RHO_BLUE)
        point = pair * (third + x_blue * y_blue * RHO_BLUE)
        red_target = point < second
        red_in += red_target
        red_out += (point < first) | ((point < third) ^ red_target)
        red_nodes += red
        blue_nodes += blue
    return red_in


def ours(program: Path, arguments: list[str], column: str) -> tuple[Any, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.check_output([program, "simulate", *arguments, f"--steps={STEPS}",
                                    f"--runs={RUNS}", "--threads=1", "--format=csv"], cwd=ROOT)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    rows: Any = np.genfromtxt(io.BytesIO(text), delimiter=",", names=True)
    return rows[column], seconds


def theirs(peer: Callable[[Any], Any]) -> tuple[Any, float]:
    start = time.process_time()
    values = peer(np.random.Generator(np.random.SFC64(1)))
    return values, time.process_time() - start


def compare(program: Path, arguments: list[str], column: str, peer: Callable[[Any], Any]) -> None:
    mine, seconds = min((ours(program, arguments, column) for _ in range(REPEATS)),
                        key=lambda result: result[1])
    other, peer_seconds = min((theirs(peer) for _ in range(REPEATS)), key=lambda result: result[1])
    if abs(mine.mean() - other.mean()) > 6 * np.sqrt((mine.var() + other.var()) / RUNS):
        sys.exit(f"{arguments[1]}: the means differ, {mine.mean()} against {other.mean()}")
    scale = 1e9 / (RUNS * STEPS)
    print(f"{arguments[1]:12} {seconds * scale:6.2f} ns a step, NumPy {peer_seconds * scale:6.2f}: "
          f"{peer_seconds / seconds:.1f}x")


def main() -> None:
    program = Path(sys.argv[1]).resolve() / "paverify"
    compare(program, ["examples/urn.claims", "friedman"], "red", numpy_urn)
    compare(program, ["verify/models/dmpa_chain.claims", "dmpa_chain", *DMPA], "red_in", numpy_dmpa)


if __name__ == "__main__":
    main()
