"""What an editor's client does not exercise. Runs among copies of Inputs/shapes."""

import signal
from pathlib import Path

from lsp_client import Client, span

client = Client()
assert client.ask("textDocument/hover") == -32002
capabilities = client.ask("initialize", capabilities={})["capabilities"]
for content, code in [(b"{", -32700), (b"[1]", -32600), (b'{"id":1}', -32600), (b'"\xff"', -32700)]:
    client.send(content)
    assert client.receive()["error"]["code"] == code
assert client.ask("no/such") == -32601
assert client.ask("textDocument/hover", textDocument=3) == -32602
assert client.ask_at("hover", "file:///not/open.p", 0, 0) == -32602
client.notify("textDocument/didChange", textDocument={})

# A text that has never been saved, with Windows line ends.
new = "untitled:1"
client.open(new, 'module New\r\n/* 😀\r\n b */ export const a : String = "😀" ++ 1\r\n')
assert [fault["range"] for fault in client.diagnostics(new)] == [span(2, 40, 41)]
client.change(new, {"range": span(2, 40, 99), "text": '"!"'})
assert client.diagnostics(new) == []
assert client.ask_at("hover", new, 99, 99) is None
assert client.ask_at("completion", new, 1, 3) == []
legend = capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
data = client.ask_at("semanticTokens/full", new, 0, 0)["data"]
assert [(*data[at : at + 3], legend[data[at + 3]]) for at in range(0, 25, 5)] == [
    (0, 0, 6, "keyword"),
    (0, 7, 3, "namespace"),
    (1, 0, 5, "comment"),
    (1, 0, 5, "comment"),
    (0, 6, 6, "keyword"),
]

# The editor will not count the byte order mark of a file that it has yet to open.
geometry = Path("geometry.p")
geometry.write_text("\ufeffmodule Geometry export func area() {}")
main = Path("main.p").absolute().as_uri()
client.open(main, "module Main import Geometry export func f() { Geometry.area() }")
assert client.diagnostics(main) == []
assert client.ask_at("definition", main, 0, 56) == {"uri": geometry.absolute().as_uri(), "range": span(0, 28, 32)}
assert [symbol["name"] for symbol in client.ask("workspace/symbol", query="ARE")] == ["area"]
assert len(client.ask_at("documentHighlight", main, 0, 48)) == 2

# A change on disk shows, and closing the last file of a project clears its diagnostics.
geometry.write_text("module Geometry")
client.notify("workspace/didChangeWatchedFiles", changes=[])
assert len(client.diagnostics(main)) == 1
client.notify("textDocument/didClose", textDocument={"uri": main})
assert client.diagnostics(main) == []

# What is text in a doc comment stays text in Markdown.
comment = "// a*b*c <T> [x](y) a_b _c_ `a*b`\n// # one\n//\n// - two\n//\n//   f()\n/*****/\n"
client.change(new, {"text": f"module New\n{comment}export func f() {{}}"})
assert client.ask_at("hover", new, 8, 12)["contents"]["value"].split("\n\n")[1:] == [
    "a\\*b\\*c \\<T> \\[x](y) a_b \\_c_ `a*b`\n\\# one",
    "- two",
    "```plasma\nf()\n```",
]

# The library's sources can be read, but not renamed.
client.change(new, {"text": "module New export func f() -> Int { return 1 }"})
place = client.ask_at("definition", new, 0, 31)
start = place["range"]["start"]
builtin = client.open_file(Path(place["uri"].removeprefix("file://")))
assert client.diagnostics(builtin) == []
assert "type Int" in client.ask_at("hover", builtin, **start)["contents"]["value"]
assert client.ask_at("prepareRename", builtin, **start) == -32803

assert client.finish() == 0

# The copy of the library goes, even if the editor ends its server with a signal.
client = Client()
client.ask("initialize", capabilities={})
client.open(new, "module New export func f() -> Int { return 1 }")
copy = Path(client.ask_at("definition", new, 0, 31)["uri"].removeprefix("file://"))
assert copy.exists()
client.process.terminate()
assert client.process.wait() == -signal.SIGTERM
assert not copy.parent.exists()
