"""Renames everything that the given files declare, one name at a time."""

import json
import subprocess
import sys


def declarations(path):
    mentions = json.loads(subprocess.check_output(["plasma", "query", "mentions", path]))
    return [
        mention["declaration"]
        for mention in mentions
        if mention["declaration"]["file"] == path
        and mention["declaration"]["span"] == mention["span"]
        and mention["declaration"]["kind"] != "module"
    ]


for path in sys.argv[1:]:
    before = declarations(path)
    for index, declared in enumerate(before):
        line, column, *_ = declarations(path)[index]["span"]
        command = ["plasma", "rename", f"{path}:{line}:{column}", f"{declared['name']}_é{index}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = declarations(path)
    assert len(after) == len(before) and all("_é" in declared["name"] for declared in after)
