#!/usr/bin/env python3
"""Rewrite the CHECK lines of lit tests from what their commands print.

Each `RUN: COMMAND | FileCheck %s [--check-prefix=NAME]` line is run. The lines with its prefix are
removed, and one for each line of its output is added at the end of the file.
"""

import re
import subprocess
import sys
from pathlib import Path

RUN = re.compile(r"^(\S+) RUN: (.*)\| FileCheck %s(?:.*--check-prefix[= ](\S+))?", re.MULTILINE)


def pattern(line: str, test: Path) -> str:
    """Return a FileCheck pattern that matches the line wherever the test is kept."""
    literal = re.sub(r"\{\{|\[\[", lambda found: "{{" + re.escape(found[0]) + "}}", line)
    return literal.replace(f"{test.parent}/", "{{.*}}")


def regenerate(test: Path) -> None:
    for comment, command, name in RUN.findall(test.read_text()):
        prefix = name or "CHECK"
        old = re.compile(rf"^\s*{re.escape(comment)} {prefix}(-[A-Z]+)?:.*\n?", re.MULTILINE)
        # Remove first, since the output may give line numbers.
        kept = old.sub("", test.read_text()).rstrip("\n") + "\n\n"
        test.write_text(kept)

        command = re.sub(r"^not ", "", command).replace("%s", '"$0"').replace("%S", '"${0%/*}"')
        done = subprocess.run(["bash", "-c", command, test], stdout=subprocess.PIPE, text=True)
        checks, follows = [], False
        for line in done.stdout.splitlines():
            if line.strip():
                directive = f"{prefix}-NEXT:" if follows else f"{prefix}:     "
                checks.append(f"{comment} {directive} {pattern(line, test)}\n")
            follows = bool(line.strip())
        test.write_text(kept + "".join(checks))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        regenerate(Path(argument).resolve())
