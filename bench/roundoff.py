"""Times `roundoff` against Gappa on the standard benchmarks, in CPU seconds of the whole command.

Usage: roundoff.py BUILD_DIRECTORY

Both bound the absolute error in binary64, with inputs and constants rounded on entry. Gappa gets no
hints. paverify also bounds the relative error, and searches for the worst input.
"""

import json
import re
import resource
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

BENCHMARKS = Path(__file__).parent.parent / "tests" / "roundoff" / "benchmarks"
REPEATS = 5
TOKEN = re.compile(r"[A-Za-z]\w*|[\d.]+")


def computed_token(token: str) -> str:
    if token[0].isalpha():
        return f"c_{token}"
    return token if Fraction(token) == float(token) else f"rnd({token})"


def gappa_script(claims: str) -> str:
    """Each name stands for its exact value, and with `c_` in front for its computed one."""

    def computed(formula: str) -> str:
        return TOKEN.sub(lambda token: computed_token(token[0]), formula)

    variables = re.findall(r"^var (\w+) in (.*)$", claims, re.MULTILINE)
    lines = ["@rnd = float<ieee_64, ne>;"] + [f"c_{name} = rnd({name});" for name, _ in variables]
    for name, formula in re.findall(r"^let (\w+) = (.*)$", claims, re.MULTILINE):
        lines += [f"{name} = {formula};", f"c_{name} rnd= {computed(formula)};"]
    domain = " /\\ ".join(f"{name} in {ends}" for name, ends in variables)
    return "\n".join(lines + [f"{{ {domain} -> |c_f - f| in ? }}"])


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], text: str) -> tuple[float, str]:
    best = float("inf")
    for _ in range(REPEATS):
        start = children_seconds()
        done = subprocess.run(command, input=text, check=True, capture_output=True, text=True)
        best = min(best, children_seconds() - start)
    return best, done.stdout + done.stderr


def main() -> None:
    command = [str(Path(sys.argv[1]) / "paverify"), "roundoff", "-", "f", "--round-inputs"]
    ours_total = theirs_total = 0.0
    for name, recorded in re.findall(r"^(\w+),(.*)$", (BENCHMARKS / "fptaylor.csv").read_text(),
                                     re.MULTILINE):
        claims = (BENCHMARKS / f"{name}.claims").read_text()
        ours, answer = timed(command + ["--format", "json", "--threads", "1"], claims)
        theirs, proof = timed(["gappa"], gappa_script(claims))
        bound = float(json.loads(answer)["absolute"])
        gappa_bound = float(re.findall(r"\{([^,}]+)", proof)[-1])
        print(f"{name:11} bound {bound:.4e}, {bound / float(recorded):.3f} of FPTaylor's and "
              f"{bound / gappa_bound:8.2g} of Gappa's  {1e3 * ours:5.1f} ms"
              f"  Gappa {1e3 * theirs:5.1f} ms")
        ours_total += ours
        theirs_total += theirs
    print(f"all: {ours_total:.3f} s, Gappa {theirs_total:.3f} s, "
          f"ratio {theirs_total / ours_total:.1f}")


if __name__ == "__main__":
    main()
