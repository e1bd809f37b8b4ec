"""Plants random faults in lowering and the search, and counts the false verdicts that the audit
withholds. See docs/testing.md."""
import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from mutants import Mutant, drawn
from relink import ROOT, Variant

TARGET = 0.95
AREAS = [["src/claims/lower/*.c"], ["src/claims/search/**/*.c"]]
CORPUS = sorted(str(path) for path in ROOT.glob("tests/prove/*.claims"))
OPPOSITE = {"proved": "refuted", "refuted": "proved"}
WITHHELD = {"The search found a proof": "proved", "The search found a refutation": "refuted"}
Claims = list[dict[str, str]]


def judged(command: Path) -> Claims:
    """Nothing, where a fault keeps the run from ending."""
    try:
        done = subprocess.run([command, "check", "--no-z3", "--format", "json", *CORPUS],
                              capture_output=True, timeout=90, check=False)
        claims: Claims = json.loads(done.stdout)["claims"]
        return claims
    except (subprocess.TimeoutExpired, json.JSONDecodeError):
        return []


def outcome(mutant: Mutant, truths: Claims, claims: Claims) -> str:
    caught = False
    for truth, claim in zip(truths, claims):
        false = OPPOSITE.get(truth["verdict"])
        if claim["verdict"] == false:
            print(f"missed on {claim['id']}: {mutant.name}", flush=True)
            return "missed"
        caught |= any(claim["reason"].startswith(words) and found == false
                      for words, found in WITHHELD.items())
    return "withheld" if caught else "harmless"


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/mutate audit", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seed", type=int, default=1, help="another seed draws other faults")
    parser.add_argument("--faults", type=int, default=100, help="for lowering, and for the search")
    options = parser.parse_args()
    truths = judged(options.build / "paverify")
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        variant = Variant(options.build, Path(scratch))
        for area in AREAS:
            valid = (mutant for mutant in drawn(area, options.seed)
                     if variant.change(mutant.file, mutant.text(), "-O0"))
            for mutant in islice(valid, options.faults):
                counts[outcome(mutant, truths, judged(variant.link("paverify")))] += 1
                print(dict(counts), end="\r", file=sys.stderr, flush=True)
    harmful = counts["withheld"] + counts["missed"]
    print(f"Of {counts.total()} faults, {harmful} would give a false verdict. "
          f"The audit withholds every such verdict of {counts['withheld']}.")
    return int(counts["withheld"] < TARGET * harmful)


if __name__ == "__main__":
    sys.exit(main())
