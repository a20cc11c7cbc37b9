#!/usr/bin/env python3
"""Write a program of an awkward shape into the current folder, as main.p and its imports.

    shapes.py SHAPE SIZE
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, str]


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def program(declarations: str, result: str = "work(seed)") -> Files:
    """The seed comes from an effect, so that no optimiser can work the result out."""
    return {
        "main.p": f"module Main\n{declarations}\n"
        "entrypoint func main() uses IO -> Int {\n"
        '    var seed = if setenv!("SHAPE", "1") then 1 else 2\n'
        f'    print!(int_to_string({result}) ++ "\\n")\n'
        "    return 0\n}\n"
    }


def work(body: str) -> Files:
    return program(f"func work(x : Int) -> Int {{\n{body}}}")


def huge_module(size: int) -> Files:
    def function(n: int) -> str:
        calls = " + ".join(f"f{child}(y)" for child in (2 * n + 1, 2 * n + 2) if child < size)
        return (
            f"func f{n}(x : Int) -> Int {{\n    var y = (x * {n + 2} + 1) % 9973\n"
            f"    return if y < 0 then f{n}(x + 1) else {calls or 'y'}\n}}"
        )

    return program(lines(map(function, range(size))), "f0(seed)")


def long_function(size: int) -> Files:
    steps = lines(f"var v{n + 1} = (v{n} * {n + 2} + x) % 9973" for n in range(size))
    return work(f"var v0 = x\n{steps}return v{size}\n")


def modules(size: int, last: str, last_import: str) -> Files:
    files = program("import M0", "M0.f(seed)")
    for n in range(size):
        result, line = (f"M{n + 1}.f(x + 1) + {n}", f"import M{n + 1}\n")
        if n == size - 1:
            result, line = last, last_import
        files[f"m{n}.p"] = f"module M{n}\n{line}export func f(x : Int) -> Int {{ return {result} }}\n"
    return files


def module_chain(size: int) -> Files:
    return modules(size, "x", "")


def module_cycle(size: int) -> Files:
    return modules(size, "if x < 0 then M0.f(x) else x", "import M0\n")


def constructors(size: int) -> Files:
    cases = [f"C{n}(value : Int)" if n % 2 else f"C{n}" for n in range(size)]
    arms = (
        f"C{n}(var v) -> score(C{n - 1}) + v" if n % 2 else f"C{n} -> {n}" for n in range(size)
    )
    return program(
        "type Wide = " + "\n | ".join(cases) + "\n"
        f"func score(w : Wide) -> Int {{\n return match (w) {{\n{lines(arms)} }}\n}}",
        "score(if seed == 1 then C1(seed) else C2)",
    )


def literal(size: int) -> Files:
    items = ",\n".join(str(n * 7919 % 10007) for n in range(size))
    return program(
        "func total(sum : Int, items : List(Int)) -> Int {\n"
        "return match (items) { [] -> sum [var n | var rest] -> total(sum + n, rest) }\n}\n"
        f"func items() -> List(Int) {{ return [{items}] }}",
        "total(seed, items())",
    )


def else_if(size: int) -> Files:
    tests = lines(f"if (x * {n} % 7 == 9) {{ return x + {n} }} else" for n in range(size))
    return work(f"{tests}{{ return 1 }}\n")


def concatenation(size: int) -> Files:
    pieces = " ++\n".join(f'"{n}" ++ piece' for n in range(size // 2))
    return work(f'var piece = int_to_string(x)\nreturn if ({pieces}) == "" then 0 else 1\n')


def branches(size: int) -> Files:
    """Every variable stays live until the end."""
    steps = lines(
        f"var v{n}\nif (x % {n + 2} == 1) {{ v{n} = x * {n} }} else {{ v{n} = x / {n + 2} }}"
        for n in range(size)
    )
    total = lines(f"var s{n + 1} = s{n} + v{n}" for n in range(size))
    return work(f"{steps}var s0 = 0\n{total}return s{size}\n")


def closures(size: int) -> Files:
    """Each uses its parent's variable, and the innermost uses the outermost's."""
    opening = lines(
        f"func f{n}(a{n} : Int) -> Int {{\nvar v{n + 1} = a{n} + v{n}" for n in range(size)
    )
    closing = lines(f"}}\nreturn f{n}(v{n} % 7)" for n in reversed(range(size)))
    return work(f"var v0 = x\n{opening}return v{size} + x\n{closing}")


def doubling_types(size: int) -> Files:
    steps = lines(f"var p{n + 1} = Pair(p{n}, p{n})" for n in range(size))
    back = lines(f"var q{n} = first(q{n + 1})" for n in reversed(range(size)))
    return program(
        "type Pair('a, 'b) = Pair(left : 'a, right : 'b)\n"
        "func first(pair : Pair('a, 'b)) -> 'a { return pair.left }\n"
        f"func work(p0 : Int) -> Int {{\n{steps}var q{size} = p{size}\n{back}return q0\n}}"
    )


def errors(size: int) -> Files:
    faults = ['x + "text"', "missing{}(x)", "match (x) {{ 1 -> 2 }}", "x +", "f0(x, x)"]
    return program(
        lines(
            f"export func f{n}(x : Int) -> Int {{ return {faults[n % len(faults)].format(n)} }}"
            for n in range(size)
        ),
        "seed",
    )


@dataclass(frozen=True)
class Shape:
    files: Callable[[int], Files]
    large: int
    compiles: bool = True

    def write(self, folder: Path, size: int) -> None:
        for name, text in self.files(size).items():
            (folder / name).write_text(text)


SHAPES = {
    shape.files.__name__: shape
    for shape in (
        Shape(huge_module, 25_000),
        Shape(long_function, 100_000),
        Shape(module_chain, 10_000),
        Shape(module_cycle, 10_000),
        Shape(constructors, 5_000),
        Shape(literal, 100_000),
        Shape(else_if, 20_000),
        Shape(concatenation, 20_000),
        Shape(branches, 5_000),
        Shape(closures, 100),
        Shape(doubling_types, 1_000),
        Shape(errors, 10_000, compiles=False),
    )
}

if __name__ == "__main__":
    SHAPES[sys.argv[1]].write(Path(), int(sys.argv[2]))
