#!/usr/bin/env python3
"""Run the fuzzers one after another, each from seeds that are made of the tests and examples.

What they learn is kept in BUILD/test/fuzz/NAME for the next run, and an input that fails is left
beside it.
"""

import argparse
import collections
import json
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST = 6000
SHORT_ROUND = ["-runs=2000", "-seed=1"]
PROGRAMS = ["docs/examples/hello.p", "docs/examples/sieve.p", "test/lit/machine/choices.p"]
FEATURES = """hover definition references documentHighlight documentSymbol semanticTokens/full
    completion signatureHelp codeAction formatting prepareRename rename""".split()


def texts(suffix: str) -> Iterator[bytes]:
    """The files and the parts of split tests that have this ending, less their comments."""
    for path in sorted([*ROOT.glob("test/lit/**/*.*"), *ROOT.glob("docs/examples/*")]):
        parts = re.split(rb"(?m)^//--- (.*)\n", path.read_bytes()) if path.is_file() else [b""]
        for name, text in zip([path.name.encode(), *parts[1::2]], parts[::2]):
            if name.endswith(suffix.encode()) and len(text) < 2 * LONGEST:
                yield re.sub(rb"(?m)^ *//.*\n", b"", text)


def dumps(plasma: Path, *stages: str) -> Iterator[bytes]:
    for program in PROGRAMS:
        for stage in stages:
            yield subprocess.check_output([plasma, "dump", stage, ROOT / program])


def products(*command: str | Path) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        for program in PROGRAMS:
            subprocess.run([*command, ROOT / program, "-o", "product"], cwd=folder, check=True)
            yield Path(folder, "product").read_bytes()


def sessions() -> Iterator[bytes]:
    sources = [text for text in texts(".p") if 200 < len(text) < 1200]
    for number, source in enumerate(sources[: 3 * len(FEATURES)]):
        document: dict[str, object] = {"uri": "untitled:a", "version": 1}
        opened = document | {"text": source.decode(errors="replace")}
        place = {"line": 3 + number % 5, "character": 6 + number % 17}
        span = {"start": place, "end": place}
        request: dict[str, object] = {"position": place, "range": span, "newName": "other"}
        messages: list[tuple[str, dict[str, object]]] = [
            ("didOpen", {"textDocument": opened}),
            ("didChange", {"contentChanges": [{"range": span, "text": "é" * (number % 2)}]}),
            (FEATURES[number % len(FEATURES)], request | {"context": {}}),
        ]
        lines = ['{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}']
        for method, params in messages:
            params.setdefault("textDocument", document)
            message: dict[str, object] = {"method": f"textDocument/{method}", "params": params}
            lines.append(json.dumps(message if method.startswith("did") else {"id": 1, **message}))
        yield "\n".join(lines).encode()
    yield b'{"id":0,"method":"initialize"}\n{"id":1,"method":"workspace/symbol","params":{}}'
    yield b'Content-Length: 17\r\nContent-Type: a\r\n\r\n{"method":"exit"}'


SEEDS: dict[str, Callable[[Path], list[bytes]]] = {
    "source": lambda _: [*texts(".p")],
    "core": lambda plasma: [*texts(".core"), *dumps(plasma, "anf", "types", "matches", "derive")],
    "pzs": lambda plasma: [*texts(".pzs"), *dumps(plasma, "pz")],
    "pz": lambda plasma: [*texts(".pz"), *products(plasma, "build")],
    "pzo": lambda plasma: [*products(plasma.with_name("plzc"))],
    "build": lambda _: [*texts(".plz")],
    "lsp": lambda _: [*sessions()],
}


def fuzz(build: Path, name: str, length: list[str]) -> bool:
    folder = build / "test/fuzz" / name
    folder.mkdir(exist_ok=True)
    seeds = SEEDS[name](build / "bin/plasma")
    for number, data in enumerate(seeds):
        (folder / f"seed{number}").write_bytes(data)
    words = collections.Counter(re.findall(rb"[A-Za-z_.]{2,20}", b" ".join(seeds)))
    dictionary = folder.with_suffix(".dict")
    dictionary.write_bytes(b"".join(b'"%s"\n' % word for word, _ in words.most_common(300)))

    command = [str(folder.with_name("fuzz")), f"--target={name}", str(folder), *length]
    command += [f"-dict={dictionary}", f"-max_len={LONGEST}", "-timeout=60"]
    command.append(f"-artifact_prefix={folder}-")
    done = subprocess.run(command, capture_output=True, check=False)
    log = done.stderr.decode(errors="replace").splitlines()
    shown = log[-1:] if done.returncode == 0 else [line for line in log if line[:1] != "#"]
    print(f"{name}:", "\n".join(line[:200] for line in shown[-120:]), flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the fuzzers in it")
    parser.add_argument("names", nargs="*", default=SEEDS, help=f"of {', '.join(SEEDS)}")
    parser.add_argument("--seconds", type=int, help="for each; otherwise a short, fixed round")
    options = parser.parse_intermixed_args()

    # The compiler gives its own threads deep stacks, but libFuzzer runs on the first.
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, resource.RLIM_INFINITY))
    length = [f"-max_total_time={options.seconds}"] if options.seconds else SHORT_ROUND
    passed = [fuzz(options.build.resolve(), name, length) for name in options.names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
