"""The claim prover against z3 alone and sympy alone, on the examples and the ledger, in CPU time.

Usage: prover.py BUILD_DIRECTORY [CAP_SECONDS] [EVERY]

Each peer gets CAP_SECONDS (10) a claim. EVERY (1) takes only each so-manyth claim. The peers are
asked less than we are: they need exhibit no point, simplify no witness and suggest no repair, and
sympy may ignore where a formula is undefined. Claims on sums, integrals or processes are left out.
"""
import functools
import importlib
import json
import operator
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable, Optional

sympy: Any = importlib.import_module("sympy")  # few of its functions have types

ROOT = Path(__file__).resolve().parent.parent
TARGET = 2
Claim = dict[str, Any]

RELATIONS = {"1": sympy.Lt, "2": sympy.Eq, "3": sympy.Le, "4": sympy.Gt, "5": sympy.Ne,
             "6": sympy.Ge}
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg, "pi": lambda: sympy.pi,
    "failure": lambda: sympy.nan}


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ask_z3(claim: Claim, cap: int) -> tuple[Optional[bool], float]:
    """Whether the claim has no counterexample, if z3 can tell, and the time that took."""
    if not claim["smt"]:
        return None, 0
    start = child_seconds()
    answer = subprocess.run(
        ["z3", "-in"], input=claim["smt"], text=True, capture_output=True, check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))).stdout.strip()
    return {"unsat": True, "sat": False}.get(answer), child_seconds() - start


def to_sympy(claim: Claim) -> list[Any]:
    """The domains, the hypotheses and the conclusion. A branch is taken as for generic values."""
    @functools.cache
    def build(index: int) -> Any:
        name, detail, *operands = claim["nodes"][str(index)]
        if name == "number":
            return sympy.Rational(detail)
        if name == "variable":
            return sympy.Symbol(f"x{index:06}", **{detail: True})
        if name == "provided":
            return build(operands[0])
        if name == "if" and detail in ("2", "5"):
            zero = sympy.expand(build(operands[0])) == 0
            return build(operands[1 if zero == (detail == "2") else 2])
        if name == "if":
            test, then, otherwise = map(build, operands)
            return sympy.Piecewise((then, RELATIONS[detail](test, 0)), (otherwise, True))
        function = RELATIONS[detail] if name == "compare" else ARITHMETIC.get(name)
        return (function or getattr(sympy, name))(*map(build, operands))

    return [build(root) for root in claim["roots"]]


def sympy_truth(condition: Any, given: Any) -> Optional[bool]:
    if condition in (sympy.true, sympy.false):
        return bool(condition)
    if isinstance(condition, sympy.And):
        parts = [sympy_truth(part, given) for part in condition.args]
        return False if False in parts else None if None in parts else True
    if isinstance(condition, sympy.Eq):
        gap = sympy.cancel(sympy.together(condition.lhs - condition.rhs))
        return bool(gap == 0 or (not gap.is_rational_function() and sympy.simplify(gap) == 0))
    failure = sympy.And(given, sympy.Not(condition))
    if len(failure.free_symbols) <= 1:
        return bool(failure.as_set() == sympy.EmptySet)
    return True if sympy.simplify(condition) == sympy.true else None


def sympy_verdict(claim: Claim) -> Optional[bool]:
    """What a user would do: solve the equations for the last variables, substitute, simplify."""
    domains, *hypotheses, conclusion = to_sympy(claim)
    equations = [h for h in hypotheses if isinstance(h, sympy.Eq)]
    given = sympy.And(domains, *(h for h in hypotheses if h not in equations))
    cases = [(given, conclusion, equations)]
    truths = []
    while cases:
        given, conclusion, equations = cases.pop()
        if given == sympy.false or sympy.false in equations:
            continue
        equations = sorted((e for e in equations if e != sympy.true), key=sympy.count_ops)
        if not equations:
            truths.append(sympy_truth(conclusion, given))
            continue
        gap = sympy.numer(sympy.cancel(sympy.together(equations[0].lhs - equations[0].rhs)))
        unknown = max(gap.free_symbols, key=str)
        cases += [(given.subs(unknown, root), conclusion.subs(unknown, root),
                   [e.subs(unknown, root) for e in equations[1:]])
                  for root in sympy.solve(gap, unknown)]
    return False if False in truths else None if None in truths or not truths else True


def ask_sympy(claim: Claim, cap: int) -> tuple[Optional[bool], float]:
    """In a forked process, so that importing sympy is not counted and the cap is certain."""
    start = child_seconds()
    child = os.fork()
    if child == 0:
        signal.setitimer(signal.ITIMER_PROF, cap)
        status = 2
        try:
            status = {True: 0, False: 1, None: 2}[sympy_verdict(claim)]
        finally:
            os._exit(status)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: True, 1: False}.get(code), child_seconds() - start


def our_answer(claim: Claim) -> Optional[bool]:
    if claim["method"] == "vacuous":
        return True
    return {"proved": True, "refuted": False}.get(claim["verdict"])


def compare(name: str, ask: Callable[[Claim, int], tuple[Optional[bool], float]],
            claims: list[Claim], cap: int) -> bool:
    """Prints the peer's line. An answer that differs from ours does not count as settled."""
    results = [(claim, *ask(claim, cap)) for claim in claims]
    agreed = [(claim, seconds) for claim, answer, seconds in results
              if answer is not None and answer == our_answer(claim)]
    only_theirs = [claim["id"] for claim, answer, _ in results
                   if answer is not None and our_answer(claim) is None]
    differ = [claim["id"] for claim, answer, _ in results
              if None not in (answer, our_answer(claim)) and answer != our_answer(claim)
              and claim["method"] != "zero denominator"]
    total = sum(seconds for _, _, seconds in results)
    ratio = total / sum(claim["seconds"] for claim in claims)
    shared = sum(seconds for _, seconds in agreed) / sum(claim["seconds"] for claim, _ in agreed)
    print(f"{name:9}{len(agreed):4} settled, on which it takes {shared:.1f} times our time "
          f"(target {TARGET})")
    print(f"{'':9}with those it leaves open: {total:.2f} s, {ratio:.1f} times our time")
    print(f"{'':9}settled by it alone: {', '.join(only_theirs) or 'none'}")
    print(f"{'':9}answered otherwise: {', '.join(differ) or 'none'}")
    return shared >= TARGET and not only_theirs


def main() -> int:
    build, cap, every = [*sys.argv[1:], *["", "10", "1"][len(sys.argv) - 1:]]
    files = [*sorted(ROOT.glob("examples/*.claims")),
             *sorted(ROOT.glob("verify/claims/*/*.claims"))]
    lines = subprocess.run([Path(build) / "bench" / "bench_prover", *files], check=True,
                           text=True, stdout=subprocess.PIPE).stdout.splitlines()
    claims = [json.loads(line) for line in lines[::int(every)]]
    claims = [claim for claim in claims if not claim["beyond_peers"]]
    settled = sum(our_answer(claim) is not None for claim in claims)
    print(f"{len(claims)} claims, {cap} s each for a peer")
    print(f"paverify {settled:4} settled in {sum(c['seconds'] for c in claims):7.2f} s")
    met = [compare("z3", ask_z3, claims, int(cap)), compare("sympy", ask_sympy, claims, int(cap))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
