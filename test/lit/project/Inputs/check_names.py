#!/usr/bin/env python3
"""Check that no two headers of a checkout define a type of the same name in one namespace."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
owners: dict[tuple[str, ...], Path] = {}
faults = []
for folder in ("ast", "precore", "core", "codegen", "driver"):
    for header in sorted((root / folder).rglob("*.h")):
        namespaces = []
        for line in header.read_text().splitlines():
            if opened := re.match(r"namespace ([\w:]+) \{$", line):
                namespaces.append(opened[1])
            elif line.startswith("}  // namespace"):
                namespaces.pop()
            elif defined := re.match(r"(?:struct|class|enum class) (\w+) .*\{", line):
                owner = owners.setdefault((*namespaces, defined[1]), header)
                if owner != header:
                    faults.append(f"{defined[1]} is defined in both {owner} and {header}")
print("\n".join(faults))
sys.exit(1 if faults or not owners else 0)
