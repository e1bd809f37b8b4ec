"""The single changes that can be made to the C sources, and the order in which they are drawn."""
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from relink import ROOT

# The sources are formatted, so a binary operator is one with a space on each side.
OPERATORS = {
    "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "%": ["/"], "<<": [">>"], ">>": ["<<"],
    "&": ["|"], "|": ["&"], "+=": ["-="], "-=": ["+="], "*=": ["/="], "/=": ["*="],
    "|=": ["&="], "&=": ["|="], "&&": ["||"], "||": ["&&"], "==": ["!="], "!=": ["=="],
    "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"],
}
OPPOSITES = [("true", "false"), ("MIN", "MAX"), ("fmin", "fmax"), ("MPFR_RNDD", "MPFR_RNDU"),
             ("PAV_POSITIVE", "PAV_NEGATIVE"), ("PAV_RED", "PAV_BLUE"), ("PAV_IN", "PAV_OUT")]
WORDS = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
NOT_CODE = re.compile(r"""/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])'|^#(?!define)[^\n]*""",
                      re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    name: str  # the file, and the line's text with the change marked: edits elsewhere keep it
    start: int
    end: int
    new: str

    def places(self) -> tuple[str, str]:
        return self.file, self.file.rpartition("/")[0]

    def text(self) -> str:
        text = (ROOT / self.file).read_text()
        return text[:self.start] + self.new + text[self.end:]


def changes(code: str) -> Iterator[tuple[int, int, str]]:
    for found in re.finditer(r"(?<= )[-+*/%<>&|=!]+(?=\s)", code):
        for new in OPERATORS.get(found[0], []):
            yield *found.span(), new
    for found in re.finditer(r"\b[A-Za-z_]+\b", code):
        if found[0] in WORDS:
            yield *found.span(), WORDS[found[0]]
    for found in re.finditer(r"(?<![\w.])(?<![ep][-+])\d+(?=U?(?![\w.])|\.\d)", code):
        yield *found.span(), str(int(found[0]) + 1)
    for found in re.finditer(r"(?<![\w)\]-])[!~-](?=[\w(*])", code):
        yield *found.span(), ""
    for found in re.finditer(r"\b(if|while) \(", code):
        end, depth = found.end(), 1
        while depth := depth + (code[end] == "(") - (code[end] == ")"):
            end += 1
        yield found.end(), end, "false"


def mutants_of(file: str) -> Iterator[Mutant]:
    text = (ROOT / file).read_text()
    code = NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    seen: Counter[str] = Counter()
    for start, end, new in changes(code):
        before = text[text.rfind("\n", 0, start) + 1:start]
        after = text[end:text.find("\n", end)]
        name = " ".join(f"{file}: {before}«{text[start:end]}→{new}»{after}".split())
        seen[name] += 1
        if seen[name] > 1:
            name += f" #{seen[name]}"
        yield Mutant(file, text.count("\n", 0, start) + 1, name, start, end, new)


def drawn(patterns: list[str], seed: int) -> list[Mutant]:
    """All mutants of those files, shuffled by a hash of their names."""
    files = {str(path.relative_to(ROOT)) for pattern in patterns for path in ROOT.glob(pattern)}
    return sorted((mutant for file in files for mutant in mutants_of(file)),
                  key=lambda mutant: hashlib.sha256(f"{seed} {mutant.name}".encode()).digest())
