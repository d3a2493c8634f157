"""Drives headless Chromium over a pair of pipes, with the DevTools protocol."""

import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 30
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
    "--window-size=1400,900",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "PageDown": 34}


def _take_descriptors(commands: int, replies: int) -> None:
    """Chromium reads from descriptor 3, and writes to 4."""
    copies = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 5) for fd in (commands, replies)]
    for target, copy in enumerate(copies, 3):
        os.dup2(copy, target)


class Browser:
    """One tab. `events` holds all that it has announced since it opened a page."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("install chromium, or name a browser in CHROMIUM")
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # It does not start as root otherwise.
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()
        self._process = subprocess.Popen(
            [program, *flags],
            stderr=subprocess.DEVNULL,
            close_fds=False,
            preexec_fn=lambda: _take_descriptors(commands, replies),
        )
        os.close(commands)
        os.close(replies)
        self._received = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
        os.close(self._commands)
        os.close(self._replies)
        self._profile.cleanup()

    def _receive(self) -> Any:
        while b"\0" not in self._received:
            is_ready = select.select([self._replies], [], [], PATIENCE_SECONDS)[0]
            chunk = os.read(self._replies, 1 << 20) if is_ready else b""
            if not chunk:
                raise RuntimeError("the browser does not answer")
            self._received += chunk
        message, _, self._received = self._received.partition(b"\0")
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        os.write(self._commands, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def announced(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def evaluate(self, script: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.evaluate(f"Boolean({condition})"):
            thrown = self.announced("Runtime.exceptionThrown")
            if thrown or time.monotonic() > deadline:
                raise RuntimeError(f"waited in vain for {condition}: {thrown}")
            time.sleep(0.01)

    def open(self, path: Path) -> None:
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        self.wait_for(
            f"location.href === {json.dumps(path.as_uri())} && document.readyState === 'complete'"
        )

    def press(self, key: str) -> None:
        code = KEY_CODES.get(key, 0)
        text = "\r" if key == "Enter" else "" if code else key
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, text=text, windowsVirtualKeyCode=code
            )

    def texts(self, selector: str) -> Any:
        nodes = f"document.querySelectorAll({json.dumps(selector)})"
        return self.evaluate(f"[...{nodes}].map((node) => node.textContent)")

    def prefer(self, scheme: str) -> None:
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
