"""The verdicts on a handbook of formulas and their misprints, and our CPU time against SymPy's.

Usage: handbook.py BUILD_DIRECTORY HANDBOOK.claims [CAP_SECONDS] [EVERY]

A claim that expects `refuted` is a misprint, and any other is a formula. Each has its own `for`
clauses, and its `show` on one line. EVERY (1) takes only each so-manyth formula and misprint.

SymPy gets the formulas alone, with CAP_SECONDS (10) each. It tries `simplify` on the difference of
the sides: as it is, after `hyperexpand`, after `expand_func`, and rewritten by `gamma` and by
`exp`. It may ignore where a formula is undefined.
"""
import importlib
import json
import os
import re
import resource
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Iterator

sp: Any = importlib.import_module("sympy")  # few of its functions have types

TARGET = 10
RELATION = re.compile(r"(<=|>=|!=|<|>|=)")
RELATIONS = {"=": sp.Eq, "!=": sp.Ne, "<": sp.Lt, "<=": sp.Le, ">": sp.Gt, ">=": sp.Ge}
SIGNS = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive",
         "!=": "nonzero"}
NAMES = {name: getattr(sp, name) for name in
         "sqrt exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh floor sign erf "
         "erfc factorial binomial harmonic digamma polygamma zeta polylog LambertW pi".split()} | {
    "inf": sp.oo, "euler_gamma": sp.EulerGamma, "abs": sp.Abs, "min": sp.Min, "max": sp.Max,
    "ceil": sp.ceiling, "Gamma": sp.gamma, "logGamma": sp.loggamma, "Beta": sp.beta,
    "rising": sp.rf, "lowerGamma": sp.lowergamma, "upperGamma": sp.uppergamma,
    "BesselI": sp.besseli, "BesselJ": sp.besselj, "BesselK": sp.besselk, "partial": sp.diff,
    "hyp1f1": lambda a, b, x: sp.hyper([a], [b], x),
    "hyp2f1": lambda a, b, c, x: sp.hyper([a, b], [c], x),
    "sum": lambda e, *ends: sp.Sum(e, ends), "product": lambda e, *ends: sp.Product(e, ends),
    "integral": lambda e, *ends: sp.Integral(e, ends), "limit": sp.Limit, "Eq": sp.Eq,
    "choose": lambda test, a, b: sp.Piecewise((a, test), (b, True))}


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def symbols(claim: str) -> dict[str, Any]:
    """Each variable, with the sign that its domain or a hypothesis plainly gives it."""
    known = {name: {"real" if form == "integral" else "integer": True} for form, name in
             re.findall(r"(?=(sum|product|integral)\(.*?, (\w+), )", claim)}
    for whole, names, bracket, low in re.findall(r"for (int )?(.+?) in ([(\[])(.+?),", claim):
        for name in names.split(", "):
            known[name] = {"integer" if whole else "real": True}
            if low.isdigit():
                known[name]["nonnegative" if bracket + low == "[0" else "positive"] = True
    for hypothesis in ", ".join(re.findall(r"given (.*)", claim)).split(", "):
        match = re.fullmatch(r"(\w+) (\S+) (\d+)", hypothesis)
        if match and match[1] in known and match[2] in SIGNS:
            if match[3] == "0":
                known[match[1]][SIGNS[match[2]]] = True
            elif match[2] in (">", ">="):
                known[match[1]]["positive"] = True
    return {name: sp.Symbol(name, **facts) for name, facts in known.items()}


def forms(gap: Any) -> Iterator[Any]:
    yield gap
    yield sp.hyperexpand(gap)
    yield sp.expand_func(gap)
    yield gap.rewrite(sp.gamma)
    yield gap.rewrite(sp.exp)


def sympy_proves(claim: str) -> bool:
    names = NAMES | symbols(claim)
    text = re.sub(r"\bif\(([^=]+) = ([^,]+),", r"choose(Eq(\1, \2),", claim.split("show ")[1])
    for comparison in text.splitlines()[0].replace("^", "**").split(" and "):
        left, relation, right = RELATION.split(comparison)
        gap = (sp.parse_expr(left, names) - sp.parse_expr(right, names)).doit()
        if not any(RELATIONS[relation](sp.simplify(form), 0) == sp.true for form in forms(gap)):
            return False
    return True


def ask_sympy(claim: str, cap: int) -> tuple[bool, float]:
    """In a forked process, so that importing sympy is not counted and the cap is certain."""
    start = child_seconds()
    child = os.fork()
    if child == 0:
        signal.setitimer(signal.ITIMER_PROF, cap)
        proved = False
        try:
            proved = sympy_proves(claim)
        finally:
            os._exit(0 if proved else 1)
    return os.waitpid(child, 0)[1] == 0, child_seconds() - start


def judge(build: str, handbook: str, ids: list[str]) -> tuple[dict[str, str], float]:
    """Our verdicts, and the time of the whole command, which reads the whole handbook."""
    if not ids:
        return {}, 0
    start = child_seconds()
    report = subprocess.run(
        [Path(build) / "paverify", "check", handbook, "--no-z3", "--threads=1", "--format=json",
         *(f"--only={name}" for name in ids)], check=False, text=True, stdout=subprocess.PIPE)
    seconds = child_seconds() - start
    return {claim["id"]: claim["verdict"] for claim in json.loads(report.stdout)["claims"]}, seconds


def print_verdicts(label: str, verdicts: dict[str, str], seconds: float) -> None:
    counts = Counter(verdicts.values())
    tally = ", ".join(f"{counts[v]} {v}" for v in ("proved", "supported", "refuted", "undecided"))
    print(f"{len(verdicts):4} {label}: {tally}, in {seconds:.2f} s")


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    build, handbook, cap, every = [*sys.argv[1:], *["10", "1"][len(sys.argv) - 3:]]
    claims = {text.split()[0]: text
              for text in re.split(r"^claim ", Path(handbook).read_text(), flags=re.M)[1:]}
    false = [name for name, text in claims.items() if "expect refuted" in text]
    true = [name for name in claims if name not in false]
    formulas, ours = judge(build, handbook, true[::int(every)])
    print_verdicts("formulas", formulas, ours)
    misprints, misprint_seconds = judge(build, handbook, false[::int(every)])
    print_verdicts("misprints", misprints, misprint_seconds)
    wrong = [*(name for name, verdict in formulas.items() if verdict == "refuted"),
             *(name for name, verdict in misprints.items() if verdict == "proved")]
    print(f"wrong verdicts: {', '.join(wrong) or 'none'}", flush=True)

    sp.simplify(sp.integrate(sp.sin(sp.Dummy())))  # its lazy imports are not counted either
    answers = {name: ask_sympy(claims[name], int(cap)) for name in formulas}
    proved = [name for name in formulas if answers[name][0]]
    theirs = sum(seconds for _, seconds in answers.values())
    ratio = theirs / (ours + misprint_seconds)
    print(f"SymPy {sp.__version__} proves {len(proved)} in {theirs:.2f} s: {theirs / ours:.1f} "
          f"times our time, and {ratio:.1f} times with our misprints (target {TARGET})")
    both = [name for name in proved if formulas[name] == "proved"]
    if both:
        shared = sum(answers[name][1] for name in both) / judge(build, handbook, both)[1]
        print(f"on the {len(both)} that both prove: {shared:.1f} times our time")
    print(f"proved by it alone: {', '.join(n for n in proved if n not in both) or 'none'}")
    return 0 if ratio >= TARGET and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
