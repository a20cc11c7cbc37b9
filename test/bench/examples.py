#!/usr/bin/env python3
"""Time the programs of docs/examples, natively, beside their OCaml twins, and print a table.

The inputs are seeded, and each pair must print the same. The two take turns, and the least CPU time
of each counts. `ocamlopt` must be on PATH.
"""

import argparse
import filecmp
import itertools
import json
import os
import random
import shutil
import string
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "docs" / "examples"


def vocabulary(draw: random.Random, size: int) -> list[str]:
    return ["".join(draw.choices(string.ascii_lowercase, k=draw.randint(2, 10))) for _ in range(size)]


def prose(draw: random.Random) -> str:
    words = vocabulary(draw, 50_000)
    by_rank = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = (" ".join(draw.choices(words, cum_weights=by_rank, k=12)) for _ in range(100_000))
    return "".join(f"{line.capitalize()}.\n" for line in lines)


def records(draw: random.Random) -> str:
    words = [*vocabulary(draw, 1000), "naïve", 'a "quote"', "two\nlines"]
    return json.dumps([
        {"id": number, "name": " ".join(draw.choices(words, k=3)), "active": draw.random() < 0.5,
         "place": {"x": round(draw.uniform(-90, 90), 4), "y": round(draw.uniform(-90, 90), 4)},
         "tags": draw.choices(words, k=draw.randint(0, 5)), "parent": None}
        for number in range(20_000)] * 20)


def sales(draw: random.Random) -> str:
    regions = vocabulary(draw, 200)
    products = [*vocabulary(draw, 20), '"nuts, salted"', '"12"" record"']
    rows = (f"{number},{draw.choice(regions)},{draw.choice(products)},{draw.randint(1, 500)},"
            f"{draw.uniform(1, 100):.2f}\n" for number in range(100_000))
    return "order,region,product,units,price\n" + "".join(rows) * 30


def grid(draw: random.Random) -> str:
    rows = ("".join(draw.choices("123456789#", k=1998)) for _ in range(2000))
    return "".join(f"1{row}1\n" for row in rows)


def nothing(_: random.Random) -> str:
    return ""


# Each program's arguments, and what is in the file `input`, which is also its standard input.
WORK: dict[str, tuple[list[str], Callable[[random.Random], str]]] = {
    "word_frequency": (["input"] * 10, prose),
    "json": ([], records),
    "csv_report": ([], sales),
    "grid_path": ([], grid),
    "n_body": (["15000000"], nothing),
    "sieve": (["100000000"], nothing),
}


def seconds_of(program: str, arguments: list[str], folder: Path) -> float:
    with (folder / "input").open() as stdin, (folder / f"{program}.out").open("w") as stdout:
        child = subprocess.Popen([f"./{program}", *arguments], cwd=folder, stdin=stdin, stdout=stdout)
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{folder / program} failed")
    return usage.ru_utime + usage.ru_stime


def race(name: str, plasma: Path, runs: int, folder: Path) -> tuple[float, float]:
    arguments, make_input = WORK[name]
    (folder / "input").write_text(make_input(random.Random(1)), encoding="utf-8")
    shutil.copy(HERE / "examples" / f"{name}.ml", folder)
    subprocess.run([plasma, "build", EXAMPLES / f"{name}.p", "--native", "-o", "ours"],
                   cwd=folder, check=True)
    subprocess.run(["ocamlopt", "-O3", "-inline", "200", "-w", "-a", f"{name}.ml", "-o", "twin"],
                   cwd=folder, check=True)
    ours, twin = zip(*((seconds_of("ours", arguments, folder), seconds_of("twin", arguments, folder))
                       for _ in range(runs)))
    if not filecmp.cmp(folder / "ours.out", folder / "twin.out", shallow=False):
        sys.exit(f"{name} and its twin print different things")
    return min(ours), min(twin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder that holds `plasma`")
    parser.add_argument("--only", nargs="+", choices=WORK, default=list(WORK))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print("| Example | Plasma | OCaml | Speed-up |\n| --- | ---: | ---: | ---: |")
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            ours, twin = race(name, options.bin.resolve() / "plasma", options.runs, Path(folder))
        print(f"| `{name}` | {ours:.2f} s | {twin:.2f} s | {twin / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
