"""Asks everything at the end of many prefixes of each file, as if it were being typed."""

import sys
from pathlib import Path

from lsp_client import Client

METHODS = "hover definition completion signatureHelp documentSymbol semanticTokens/full formatting".split()

client = Client()
client.ask("initialize", capabilities={})
for path in map(Path, sys.argv[1:]):
    uri, text = client.open_file(path), path.read_text()
    for end in range(0, len(text), 1 + len(text) // 60):
        rest_of_file = text[end:].partition("\n")[2]
        for typed in (text[:end], text[:end] + "\n" + rest_of_file):
            client.change(uri, {"text": typed})
            line, character = text.count("\n", 0, end), len(text[:end].rpartition("\n")[2])
            for method in METHODS:
                assert not isinstance(client.ask_at(method, uri, line, character), int), (path, end, method)
    client.notify("textDocument/didClose", textDocument={"uri": uri})
assert client.finish() == 0
