#!/usr/bin/env python3
"""Time the compiler, beside Gleam and OCaml, and print the figures as Markdown tables.

Each time is the least wall time of several runs, and the commands of a table take turns. A cold
build starts with no build folder, but with its sources in the system's file cache. Memory is the
peak resident size of the largest process. `gleam`, `ocamlc` and `ocamlopt` must be on PATH for
the sections that compare with them.
"""

import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lsp_client import Client, span
from shapes import SHAPES

SECONDS_PER_COMMAND = 3
MOST_RUNS = 30
PRODUCTS = ["_build", "build", "site", "*.cm?", "*.o"]


def remove_products(folder: Path) -> None:
    for path in [path for pattern in PRODUCTS for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def keep_products(folder: Path) -> None:
    pass


def edit_one_function(folder: Path) -> None:
    module = folder / "m00100.p"
    text = module.read_text()
    module.write_text(re.sub(r"(?<=seed % )\d+", lambda it: str(int(it[0]) + 1), text, count=1))


@dataclass
class Command:
    folder: Path
    text: str
    prepare: Callable[[Path], None] = remove_products
    exit_code: int = 0
    seconds: float = math.inf
    megabytes: float = 0
    spent: float = 0

    def run(self, *wrapper: str) -> float:
        self.prepare(self.folder)
        began = time.perf_counter()
        done = subprocess.run([*wrapper, *self.text.split()], cwd=self.folder, check=False,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - began
        if done.returncode != self.exit_code:
            sys.exit(f"`{self.text:.80}` failed in {self.folder}:\n{done.stderr.decode():.2000}")
        self.spent += seconds
        return seconds

    def run_first(self) -> None:
        """A child starts with its parent's peak memory, so the small GNU `time` is its parent."""
        with tempfile.NamedTemporaryFile() as report:
            self.seconds = self.run("time", "--quiet", "--format=%M", f"--output={report.name}")
            self.megabytes = int(report.read()) / 1024

    @property
    def cells(self) -> list[str]:
        time_taken = f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{self.seconds * 1e3:.1f} ms"
        return [time_taken, f"{self.megabytes:.0f} MB"]


def measure(*commands: Command) -> None:
    for command in commands:
        command.run_first()
    for _ in range(MOST_RUNS):
        for command in commands:
            if command.spent < SECONDS_PER_COMMAND or command.seconds == command.spent < 10:
                command.seconds = min(command.seconds, command.run())


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def times(larger: float, smaller: float) -> str:
    return f"{larger / smaller:.2f}x"


class Bench:
    def __init__(self, scratch: Path, shapes: list[str]) -> None:
        self.scratch, self.chosen_shapes = scratch, shapes

    def project(self, lines: int = 100_000, language: str = "plasma") -> Path:
        folder = self.scratch / str(lines)
        if not folder.exists():
            generator = Path(__file__).with_name("big_project.py")
            subprocess.run([generator, folder, f"--lines={lines}"], check=True)
        return folder / language

    def ocaml(self, compiler: str) -> Command:
        folder = self.project(language="ocaml")
        sources = " ".join(sorted(path.name for path in folder.glob("*.ml")))
        return Command(folder, f"{compiler} {sources} -o main")

    def rivals(self) -> None:
        """100,000 lines, checked and built to bytecode."""
        plasma, gleam = self.project(), self.project(language="gleam")
        gleam_check, gleam_build = Command(gleam, "gleam check"), Command(gleam, "gleam build")
        check, build = (Command(plasma, f"plasma {verb} main.p") for verb in ("check", "build"))
        ocamlc = self.ocaml("ocamlc")
        measure(gleam_check, check, gleam_build, build, ocamlc)
        heading("Cold, 100,000 lines", "Time", "Memory", "Speed against Gleam")
        for command, rival in ((gleam_check, gleam_check), (check, gleam_check),
                               (gleam_build, gleam_build), (build, gleam_build)):
            row(f"`{command.text}`", *command.cells, times(rival.seconds, command.seconds))
        row("`ocamlc`", *ocamlc.cells, times(gleam_build.seconds, ocamlc.seconds))

    def threads(self) -> None:
        """One thread against two."""
        heading("Cold, 100,000 lines", "`-j 1`", "`-j 2`", "Gain")
        for verb in ("check", "build"):
            one, two = (Command(self.project(), f"plasma {verb} main.p -j {n}") for n in (1, 2))
            measure(one, two)
            row(f"`plasma {verb}`", one.cells[0], two.cells[0], times(one.seconds, two.seconds))

    def warm(self) -> None:
        """Builds with little to do."""
        hello = self.scratch / "hello.p"
        hello.write_text(
            'module Hello\nentrypoint func main() uses IO -> Int {\nprint!("Hello\\n")\nreturn 0\n}\n'
        )
        cold = Command(self.project(), "plasma build main.p")
        idle = Command(cold.folder, cold.text, keep_products)
        edited = Command(cold.folder, cold.text, edit_one_function)
        run = Command(self.scratch, "plasma run hello.p", keep_products)
        measure(cold)
        measure(idle, edited, run)
        heading("Little to do", "Time", "Memory", "Share of a cold build")
        for name, command in (("nothing changed", idle), ("one function edited", edited)):
            row(f"100,000 lines, {name}", *command.cells, f"{command.seconds / cold.seconds:.0%}")
        row(f"`{run.text}`", *run.cells, "")

    def native(self) -> None:
        """100,000 lines, built to native code."""
        build = "plasma build main.p --native"
        commands = {
            "`ocamlopt`": self.ocaml("ocamlopt"),
            "`--native -O0`": Command(self.project(), f"{build} -O0"),
            "`--native -O2`": Command(self.project(), build),
            "`--native -O2`, one function edited": Command(self.project(), build, edit_one_function),
        }
        heading("Native code, 100,000 lines", "Time", "Memory", "Speed against ocamlopt")
        for name, command in commands.items():
            measure(command)
            row(name, *command.cells, times(commands["`ocamlopt`"].seconds, command.seconds))

    def scale(self) -> None:
        """A million lines against 100,000."""
        heading("Cold, 1,000,000 lines", "Time", "Memory", "Time against 100,000", "Memory")
        for verb in ("check", "check --schedule phases", "build"):
            small, large = (Command(self.project(lines), f"plasma {verb} main.p")
                            for lines in (100_000, 1_000_000))
            measure(small, large)
            row(f"`plasma {verb}`", *large.cells, times(large.seconds, small.seconds),
                times(large.megabytes, small.megabytes))

    def shape_command(self, name: str, size: int, verb: str) -> Command:
        folder = self.scratch / f"{name}-{size}"
        if not folder.exists():
            folder.mkdir()
            SHAPES[name].write(folder, size)
        return Command(folder, f"plasma {verb} main.p", exit_code=int(not SHAPES[name].compiles))

    def shapes(self) -> None:
        """Awkward programs, each against one of a tenth of the size."""
        heading("Shape", "Size", "`check`", "Growth", "`build`", "Growth", "Memory", "Growth")
        for name in self.chosen_shapes:
            size = SHAPES[name].large
            cells = [name.replace("_", " "), f"{size:,}"]
            for verb in ("check", "build"):
                small, large = (self.shape_command(name, n, verb) for n in (size // 10, size))
                measure(small, large)
                cells += [large.cells[0], times(large.seconds, small.seconds)]
            row(*cells, large.cells[1], times(large.megabytes, small.megabytes))

    def native_shapes(self) -> None:
        """Awkward programs, built to native code."""
        heading("Shape", "`build --native`", "Memory")
        for name in self.chosen_shapes:
            if SHAPES[name].compiles:
                command = self.shape_command(name, SHAPES[name].large, "build --native")
                command.run_first()
                row(name.replace("_", " "), *command.cells)

    def tools(self) -> None:
        """Each tool against `check`, on one module and on many."""
        inputs = [self.project(400), self.shape_command("huge_module", 25_000, "").folder,
                  self.project()]
        columns = [self.time_tools(folder) for folder in inputs]
        heading("Against `check`", "400 lines", "100,000 in one file", "100,000 in 251 files")
        for name in columns[0]:
            row(f"`{name}`", *(f"{column[name].cells[0]}, "
                               + times(column[name].seconds, column["check"].seconds)
                               for column in columns))

    def editor(self) -> None:
        """The language server, in the middle of 100,000 lines."""
        path = self.project() / "m00100.p"
        before = path.read_text().partition("var scale = seed % ")[0].split("\n")
        line, column = len(before) - 1, len(before[-1])
        client = Client()
        client.ask("initialize", capabilities={})
        seconds: dict[str, list[float]] = {}

        def timed(name: str, action: Callable[[], object]) -> None:
            began = time.perf_counter()
            action()
            seconds.setdefault(name, []).append(time.perf_counter() - began)

        def edit(line: int, column: int, text: str) -> None:
            client.change(uri, {"range": span(line, column, column), "text": text})
            client.diagnostics(uri)

        uri = path.absolute().as_uri()
        timed("Opening, to diagnostics", lambda: client.diagnostics(client.open_file(path)))
        for number in range(MOST_RUNS):
            timed("An edit to a body", lambda: edit(line, column, f"var a{number} = 1 "))
            timed("A new export", lambda: edit(1, 0, f"export func f{number}() {{}} "))
            for method in ("hover", "completion"):
                timed(f"Then {method}", lambda: client.ask_at(method, uri, line, column + 4))
        client.finish()
        heading("Language server", "Median", "Slowest")
        for name, samples in seconds.items():
            row(name, f"{statistics.median(samples) * 1e3:.1f} ms", f"{max(samples) * 1e3:.1f} ms")

    def time_tools(self, folder: Path) -> dict[str, Command]:
        Command(folder, "plasma build main.p").run()
        main = folder / "main.p"
        text = main.read_text()
        before = text[: text.index("var seed") + len("var ")].split("\n")
        place = f"main.p:{len(before)}:{len(before[-1]) + 1}"
        sources = " ".join(path.name for path in folder.glob("*.p"))

        def restore(_: Path) -> None:
            main.write_text(text)

        commands = {
            "check": Command(folder, "plasma check main.p"),
            **{f"dump {stage}": Command(folder, f"plasma dump {stage} main.p")
               for stage in ("tokens", "ast", "symbols", "precore", "core")},
            "query metrics": Command(folder, "plasma query metrics main.p"),
            "doc": Command(folder, "plasma doc main.p -o site"),
            "check main.pz": Command(folder, "plasma check main.pz"),
        }
        measure(*commands.values())
        commands["rename"] = Command(folder, f"plasma rename {place} renamed", restore)
        commands["fmt"] = Command(folder, f"plasma fmt {sources}", restore)
        measure(commands["rename"], commands["fmt"])
        restore(folder)
        return commands


def main() -> None:
    sections = [Bench.rivals, Bench.threads, Bench.warm, Bench.native, Bench.scale, Bench.shapes,
                Bench.native_shapes, Bench.tools, Bench.editor]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="sections:\n" + "\n".join(f"  {it.__name__:<15}{it.__doc__}" for it in sections))
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--only", nargs="+", metavar="SECTION",
                        choices=[section.__name__ for section in sections])
    parser.add_argument("--shapes", nargs="+", metavar="SHAPE", choices=SHAPES, default=[*SHAPES])
    args = parser.parse_args()
    os.environ["PATH"] = f"{args.bin.resolve()}{os.pathsep}{os.environ['PATH']}"

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), args.shapes)
        for section in sections:
            if args.only is None or section.__name__ in args.only:
                try:
                    section(bench)
                except FileNotFoundError as missing:
                    print(f"\nSkipped {section.__name__}: {missing.filename} is not installed.")


if __name__ == "__main__":
    main()
