"""Formats a copy of each source under the given folders, and checks what must not change."""

import json
import re
import subprocess
import sys
from pathlib import Path

COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"', re.DOTALL)


def plasma(*words, text=None):
    return subprocess.run(["plasma", *words], input=text, capture_output=True)


def essence(text):
    Path("copy.p").write_bytes(text)
    tree = json.loads(plasma("query", "tree", "copy.p").stdout, object_hook=lambda node: {**node, "span": 0})
    found = COMMENT_OR_STRING.findall(text.decode())
    return tree, [comment.rstrip() for comment in found if comment.startswith("/")]


formatted = 0
for path in sorted(path for folder in sys.argv[1:] for path in Path(folder).rglob("*.p")):
    before = path.read_bytes()
    once = plasma("fmt", "-", text=before)
    if once.returncode != 0:
        assert once.returncode == 1 and once.stdout == before, path
    elif once.stdout != before:
        assert essence(once.stdout) == essence(before), path
        assert plasma("fmt", "-", text=once.stdout).stdout == once.stdout, path
        formatted += 1
assert formatted > 0
print(formatted, "files changed")
