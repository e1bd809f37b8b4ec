"""Builds the project's programs with one file changed, leaving the tree and its build alone.

usage: relink.py BUILD FILE OLD NEW FOLDER
writes FOLDER/paverify, in which the one OLD of FILE is NEW.
"""
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def includes(source: Path, header: Path) -> bool:
    named = re.findall(r'^#include "(.*)"', source.read_text(), re.MULTILINE)
    found = [path for name in named if (path := ROOT / "src" / name).exists()]
    return header in found or any(includes(path, header) for path in found)


def as_bundled(text: str) -> str:
    return "{" + "".join(f"0x{byte:02x}," for byte in text.encode()) + "0}"


class Variant:
    """A changed file's objects go ahead of the library, whose own are then never pulled in."""

    def __init__(self, build: Path, folder: Path):
        self.build, self.folder = build.resolve(), folder.resolve()
        entries = json.loads((build / "compile_commands.json").read_text())
        self.entries = {Path(entry["file"]).resolve(): entry for entry in entries}
        self.objects: list[str] = []
        self.tests: list[Path] = []  # those that include a changed header
        self.linked: set[str] = set()
        self.link_lines: dict[str, tuple[Path, list[str]]] = {}

    def compile(self, source: Path, instead: Path, *flags: str) -> str | None:
        """Compiles `instead` as the build compiles `source`. The object, if that works."""
        entry = self.entries[source]
        compiler, *words = shlex.split(entry["command"])
        output = str(self.folder / ("_".join(source.parts[-3:]) + ".o"))
        words[words.index("-o") + 1] = output
        words[words.index("-c") + 1] = str(instead)
        done = subprocess.run([compiler, f"-I{self.folder}/changed", *words, "-w", *flags],
                              cwd=entry["directory"], capture_output=True)
        return None if done.returncode else output

    def change(self, name: str, text: str, *flags: str) -> bool:
        """Makes `text` the content of a source, header or bundled file. Whether it compiles."""
        shutil.rmtree(self.folder / "changed", ignore_errors=True)
        path = ROOT / name
        copy = self.folder / "changed" / name.removeprefix("src/")
        users = [source for source in self.entries
                 if path.suffix == ".h" and includes(source, path)]
        self.tests = [source for source in users if source.name.endswith("_test.c")]
        if path.suffix == ".h":
            sources = {source: source for source in users
                       if any(source.is_relative_to(ROOT / part) for part in ["src", "verify"])}
        elif path.suffix == ".c":
            sources = {path: copy}
        else:
            bundle, copy = self.build / "bundle_data.c", copy.with_suffix(".c")
            text = bundle.read_text().replace(as_bundled(path.read_text()), as_bundled(text))
            sources = {bundle: copy}
        copy.parent.mkdir(parents=True)
        copy.write_text(text)
        objects = [self.compile(source, instead, *flags) for source, instead in sources.items()]
        self.objects = [made for made in objects if made]
        self.linked.clear()
        return None not in objects

    def link_line(self, program: str) -> tuple[Path, list[str]]:
        if (self.build / "build.ninja").exists():
            steps = subprocess.check_output(["ninja", "-t", "commands", program], cwd=self.build,
                                            text=True)
            return self.build, shlex.split(max(steps.splitlines()[-1].split("&&"), key=len))
        script = next(self.build.glob(f"**/CMakeFiles/{program}.dir/link.txt"))
        return script.parents[2], shlex.split(script.read_text())

    def link(self, program: str, swaps: dict[str, str] | None = None) -> Path:
        """The program with the change. `swaps` replaces its own objects, by their endings."""
        output = self.folder / program
        if program not in self.link_lines:
            self.link_lines[program] = self.link_line(program)
        if program not in self.linked:
            directory, (compiler, *words) = self.link_lines[program]
            words[words.index("-o") + 1] = str(output)
            swaps = dict(swaps or {})
            for test in self.tests:
                if program == f"test_{test.parent.name}" and (made := self.compile(test, test)):
                    swaps[f"/{test.name}.o"] = made
            for ending, instead in swaps.items():
                words = [instead if word.endswith(ending) else word for word in words]
            quicker = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
            subprocess.run([compiler, *quicker, *self.objects, *words], cwd=directory, check=True)
            self.linked.add(program)
        return output


def main(build: str, name: str, old: str, new: str, folder: str) -> None:
    text = (ROOT / name).read_text()
    if text.count(old) != 1:
        sys.exit(f"{name} holds '{old}' {text.count(old)} times, not once")
    variant = Variant(Path(build), Path(folder))
    if not variant.change(name, text.replace(old, new)):
        sys.exit(f"{name} does not compile with '{new}'")
    variant.link("paverify")


if __name__ == "__main__":
    main(*sys.argv[1:])
