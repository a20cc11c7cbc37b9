#!/usr/bin/env python3
"""Build a seeded random project in the current folder, in ways that must not change the result.

    edits.py edit|kill|race SEED ROUNDS

edit  after each random edit, an incremental build matches cold ones, whatever the schedule
kill  the same, when a build was killed part way before each
race  the same, when several builds run at once
"""

import random
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

MODULES = 24


@dataclass
class Module:
    imports: list[int]  # They may form cycles.
    constant: int = 0
    cases: int = 1
    extras: list[str] = field(default_factory=list)
    is_opaque: bool = False  # Its importers then fail.
    result: str = "Int"  # They fail if it is anything else.


def text(index: int, module: Module) -> str:
    calls = "".join(f" + M{other}.depth(n - 1, M{other}.Case0(n))" for other in module.imports)
    return "\n".join([
        f"module M{index}",
        *(f"import M{other}" for other in module.imports),
        *module.extras,
        f"export {'opaque ' * module.is_opaque}type Box('t) = "
        + " | ".join(f"Case{case}(item : 't)" for case in range(module.cases)),
        f"export func depth(n : Int, box : Box(Int)) -> {module.result} {{",
        f"    return if n > 0 then {module.constant}{calls} else match (box) {{",
        *(f"        Case{case}(var item) -> item + {case}" for case in range(module.cases)),
        "    }",
        "}\n",
    ])


def random_imports(index: int, rng: random.Random) -> list[int]:
    return sorted({(index + 1) % MODULES, *rng.sample(range(MODULES), 2)} - {index})


def edit(modules: list[Module], rng: random.Random) -> None:
    for module in modules:
        module.is_opaque, module.result = False, "Int"
    index = rng.randrange(MODULES)
    module, name = modules[index], f"extra{rng.randrange(10**9)}"
    match rng.randrange(8):
        case 0:
            module.constant = rng.randrange(100)
        case 1:
            module.cases = rng.randint(1, 4)
        case 2:
            module.imports = random_imports(index, rng)
        case 3:
            module.extras.append("// This moves every line down.")
        case 4:
            module.extras.insert(0, f"export func {name}() {{ }}")
        case 5:
            module.extras.append(f"func {name}() {{ }}")
        case 6:
            module.is_opaque = True
        case 7:
            module.result = "String"


def save(modules: list[Module]) -> None:
    for index, module in enumerate(modules):
        Path(f"m{index}.p").write_text(text(index, module))
    Path("main.p").write_text(
        "module Main\nimport M0\n"
        "entrypoint func main() uses IO -> Int { return M0.depth(3, M0.Case0(1)) }\n"
    )


def start(*options: str, folder: str = ".") -> subprocess.Popen[bytes]:
    command = ["plasma", "build", "main.p", *options]
    return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE)


def finish(build: subprocess.Popen[bytes], folder: str = ".") -> tuple[bytes, bytes | None]:
    messages = build.communicate()[1]
    assert build.returncode in (0, 1), messages.decode()
    return messages, None if build.returncode else Path(folder, "main.pz").read_bytes()


def cold(*options: str) -> tuple[bytes, bytes | None]:
    shutil.rmtree("cold", ignore_errors=True)
    shutil.copytree(".", "cold", ignore=shutil.ignore_patterns("_build", "cold", "*.pz"))
    return finish(start(*options, folder="cold"), "cold")


def main() -> None:
    mode, rng, rounds = sys.argv[1], random.Random(int(sys.argv[2])), int(sys.argv[3])
    modules = [Module(random_imports(index, rng)) for index in range(MODULES)]
    outputs = set()
    for number in range(rounds):
        save(modules)
        began = time.monotonic()
        expected = cold("-j1", "--schedule=phases")
        duration = time.monotonic() - began
        outputs.add(expected[1])

        options = ["-j4", f"--schedule={rng.choice(['phases', 'memory'])}"]
        if mode == "edit":
            assert cold(*options) == expected, f"a cold build differs in round {number}"
        elif mode == "kill":
            victim = start(*options, *["--rebuild"] * rng.randrange(2))
            time.sleep(rng.random() * duration / 2)
            victim.kill()
            victim.communicate()
        builds = [start(*options) for _ in range(3 if mode == "race" else 1)]
        for build in builds:
            assert finish(build) == expected, f"an incremental build differs in round {number}"
        edit(modules, rng)
    assert None in outputs and len(outputs) > 2, "the edits gave too few different results"


if __name__ == "__main__":
    main()
