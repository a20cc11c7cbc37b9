#!/usr/bin/env python3
"""Time Plasma programs beside their twins in other languages, and print Markdown tables.

Each time is the least processor time, user and system, of several runs, and the contestants take
turns. Every run's output is checked. A contestant whose compiler is not on PATH is left out.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from chart import draw_chart
from compile import heading, row, times
from example_inputs import WORK

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Contestant:
    suffix: str
    build: str
    run: str = "./{out}"


OCAMLOPT = "ocamlopt -O3 -inline 200 -w -a {source} -o {out}"
CONTESTANTS = {
    "native": Contestant(".p", "plasma build {source} --native -o {out}"),
    "interpreter": Contestant(".p", "plasma build {source} -O2 -o {out}.pz", "plasma run {out}.pz --"),
    "ocamlopt": Contestant(".ml", OCAMLOPT),
    "ocamlopt-tuned": Contestant(".ml", OCAMLOPT, "env OCAMLRUNPARAM=s=4M,o=200 ./{out}"),
    "ocamlc": Contestant(".ml", "ocamlc -w -a {source} -o {out}"),
    "ghc": Contestant(".hs", "ghc -O2 -v0 -with-rtsopts=-A16m {source} -o {out}"),
    "lean": Contestant(".lean", "lean {source} -c {out}.c && leanc -O3 -DNDEBUG {out}.c -o {out}"),
}


@dataclass
class Benchmark:
    name: str
    sources: list[Path]
    stdin: str = ""
    arguments: str = ""
    stdout: str | None = None  # If this is not known, the contestants must agree.


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float


Results = dict[str, dict[str, Cost]]  # By benchmark, then by contestant.


def programs() -> Iterator[Benchmark]:
    for folder in sorted((HERE / "programs").iterdir()):
        yield Benchmark(folder.name, list(folder.glob(f"{folder.name}.*")),
                        (folder / "large.in").read_text(), stdout=(folder / "large.out").read_text())


def examples() -> Iterator[Benchmark]:
    for name, (arguments, make_input) in WORK.items():
        sources = [HERE.parents[1] / "docs/examples" / f"{name}.p", HERE / "examples" / f"{name}.ml"]
        yield Benchmark(name, sources, make_input(random.Random(1)), " ".join(arguments))


def measure(benchmark: Benchmark, command: str, folder: Path) -> Cost:
    # A child starts with its parent's peak memory, so the small GNU `time` is its parent.
    timed = f"time --format=%M --output=peak {command} {benchmark.arguments}".split()
    with (folder / "stdin").open() as stdin, (folder / "stdout").open("w") as stdout:
        child = subprocess.Popen(timed, cwd=folder, stdin=stdin, stdout=stdout)
        _, child.returncode, usage = os.wait4(child.pid, 0)
    printed = (folder / "stdout").read_text()
    if child.returncode != 0 or benchmark.stdout not in (None, printed):
        sys.exit(f"{benchmark.name}: `{command}` failed, or printed the wrong output")
    benchmark.stdout = printed
    return Cost(usage.ru_utime + usage.ru_stime, int((folder / "peak").read_text()) / 1024)


def race(benchmark: Benchmark, names: list[str], runs: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "stdin").write_text(benchmark.stdin)
        sources = {path.suffix: Path(shutil.copy(path, folder)).name for path in benchmark.sources}
        commands = {}
        for name in names:
            contestant = CONTESTANTS[name]
            if contestant.suffix in sources:
                holes = {"source": sources[contestant.suffix], "out": f"by-{name}"}
                subprocess.run(contestant.build.format(**holes), shell=True, cwd=folder, check=True)
                commands[name] = contestant.run.format(**holes)
        rounds = [{name: measure(benchmark, command, folder) for name, command in commands.items()}
                  for _ in range(runs)]
    return {name: min(costs[name] for costs in rounds) for name in commands}


def summarise(results: Results, ours: str, rivals: list[str]) -> None:
    contests = {f"`{rival}`": [(costs[ours], costs[rival]) for costs in results.values() if rival in costs]
                for rival in rivals}
    if len(rivals) > 1:
        contests["the fastest of them"] = [
            (costs[ours], min(costs[rival] for rival in rivals))
            for costs in results.values() if all(rival in costs for rival in rivals)]
    heading(f"`{ours}` against", "Programs", "Speed", "Least", "Memory")
    for rival, pairs in contests.items():
        if pairs:
            speeds = [theirs.seconds / own.seconds for own, theirs in pairs]
            memory = geometric_mean(own.megabytes / theirs.megabytes for own, theirs in pairs)
            row(rival, str(len(pairs)), times(geometric_mean(speeds), 1), times(min(speeds), 1),
                times(memory, 1))


SECTIONS: dict[str, tuple[Callable[[], Iterator[Benchmark]], list[str]]] = {
    "programs": (programs, ["native", "ocamlopt", "ocamlopt-tuned", "ghc", "lean"]),
    "interpreter": (programs, ["interpreter", "ocamlc"]),
    "examples": (examples, ["native", "ocamlopt"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=[*SECTIONS])
    parser.add_argument("--names", nargs="+", metavar="NAME", help="run only these programs")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--chart", type=Path, metavar="SVG", help="draw the speeds against ocamlopt")
    args = parser.parse_args()
    os.environ["PATH"] = f"{args.bin.resolve()}{os.pathsep}{os.environ['PATH']}"

    for section in args.only:
        benchmarks, wanted = SECTIONS[section]
        names = [name for name in wanted if shutil.which(CONTESTANTS[name].build.split()[0])]
        heading("Program", *(f"`{name}`" for name in names))
        results: Results = {}
        for benchmark in benchmarks():
            if args.names is None or benchmark.name in args.names:
                costs = results[benchmark.name] = race(benchmark, names, args.runs)
                row(benchmark.name, *(f"{costs[name].seconds:.2f} s, {costs[name].megabytes:.0f} MB"
                                      if name in costs else "" for name in names))
        summarise(results, names[0], names[1:])
        if args.chart and section == "programs" and "ocamlopt" in names:
            args.chart.write_text(draw_chart({
                program: {name: costs["ocamlopt"].seconds / costs[name].seconds for name in costs}
                for program, costs in results.items()}))


if __name__ == "__main__":
    main()
