#!/usr/bin/env python3
"""Check the diagnostic codes that the `messages.h` files under a checkout declare."""

import re
import sys
from collections import Counter
from pathlib import Path

CODE = r"[EW]\d{4}"
root = Path(sys.argv[1])

headers = [
    header.read_text()
    for folder in ("ast", "precore", "core", "codegen", "driver")
    for header in (root / folder).rglob("messages.h")
]
declared = Counter(code for text in headers for code in re.findall(f'"({CODE})"', text))
explained = {
    code
    for text in headers
    for code in re.findall(rf'^//.*\ninline constexpr [^"]*"({CODE})"', text, re.MULTILINE)
}
expected = {
    code
    for test in (root / "test").rglob("*")
    if test.is_file()
    for code in re.findall(CODE, test.read_text(errors="replace"))
}

faults = [
    *(f"{code} is declared {count} times" for code, count in declared.items() if count > 1),
    *(f"{code} has no comment to explain it" for code in declared.keys() - explained),
    *(f"{code} has no test" for code in declared.keys() - expected),
]
print("\n".join(sorted(faults)))
sys.exit(1 if faults or not declared else 0)
