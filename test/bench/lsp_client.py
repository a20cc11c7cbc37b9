"""A bare client of the language server, for tests and benchmarks."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any


class Client:
    def __init__(self, plasma: str = "plasma") -> None:
        self.process = subprocess.Popen([plasma, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, content: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def notify(self, method: str, **params: Any) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method: str, **params: Any) -> Any:
        """Gives the result, or else the code of the error."""
        self.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode())
        while "id" not in (answer := self.receive()):
            continue
        return answer["result"] if "result" in answer else answer["error"]["code"]

    def ask_at(self, method: str, uri: str, line: int, character: int, **params: Any) -> Any:
        position = {"line": line, "character": character}
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri}, position=position, **params)

    def open(self, uri: str, text: str) -> None:
        self.notify("textDocument/didOpen", textDocument={"uri": uri, "version": 0, "text": text})

    def open_file(self, path: Path) -> str:
        uri = path.absolute().as_uri()
        self.open(uri, path.read_text())
        return uri

    def change(self, uri: str, change: dict[str, Any]) -> None:
        self.notify("textDocument/didChange", textDocument={"uri": uri, "version": 1}, contentChanges=[change])

    def diagnostics(self, uri: str) -> Any:
        while (news := self.receive()["params"])["uri"] != uri:
            continue
        return news["diagnostics"]

    def finish(self) -> int:
        self.ask("shutdown")
        self.notify("exit")
        return self.process.wait()


def span(line: int, begin: int, end: int) -> dict[str, Any]:
    return {"start": {"line": line, "character": begin}, "end": {"line": line, "character": end}}
