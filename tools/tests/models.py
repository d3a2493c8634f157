"""A small model in each format, and a base for tests that run the tools on files."""

import functools
import os
import resource
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

TEXT = b"""module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tfl.add %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

"""

GRAPH = """# A comment.
node {
  name: "x"
  op: "Placeholder"
  attr { key: "_note" value { s: "größe" } }
  attr { key: "dtype" value { type: DT_FLOAT } }
}
# Another.
node { name: "y" op: "Neg" input: "x" attr { key: "T" value { type: DT_FLOAT } } }
""".encode()

SAVED_MODEL = b"saved_model_schema_version: 1\nmeta_graphs { graph_def {\n" + GRAPH + b"} }\n"

# A sanitizer needs far more address space than any limit that a test would set.
HAS_SANITIZER = (
    b"AddressSanitizer"
    in subprocess.run(
        ["holm-opt", "--version"], env=os.environ | {"ASAN_OPTIONS": "help=1"}, capture_output=True
    ).stderr
)


def limited(kind: int, amount: int) -> Callable[[], None]:
    """A `preexec_fn` that sets a resource limit."""
    return lambda: resource.setrlimit(kind, (amount, amount))


def write(name: str, content: bytes) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content)
    return name


def read(name: str) -> bytes:
    return Path(name).read_bytes()


def snapshot() -> dict[Path, bytes | bool]:
    """All that lies in the current directory."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@functools.cache
def models() -> dict[str, bytes]:
    """From a suffix to the bytes of a model."""

    def convert(text: bytes, source: str, target: str) -> bytes:
        flags = [f"--input-format={source}", f"--output-format={target}"]
        return subprocess.check_output(["holm-opt", *flags], input=text)

    return {
        ".mlir": TEXT,
        ".pbtxt": GRAPH,
        ".pb": convert(GRAPH, "graphdef", "graphdef"),
        ".tflite": convert(TEXT, "mlir", "tflite"),
    }


class ToolTest(unittest.TestCase):
    """Each test starts in an empty directory."""

    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(directory.name)

    def succeed(self, *command: str, input: bytes = b"", **options: Any) -> bytes:
        result = subprocess.run(command, input=input, capture_output=True, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""), command)
        return bytes(result.stdout)

    def refuse(
        self, message: str, *command: str, input: bytes = b"", status: int = 1, **options: Any
    ) -> str:
        result = subprocess.run(command, input=input, capture_output=True, **options)
        errors: str = result.stderr.decode(errors="replace")
        self.assertEqual(result.returncode, status, (command, errors))
        self.assertRegex(errors, message)
        return errors

    def opt(self, *arguments: str, **options: Any) -> bytes:
        return self.succeed("holm-opt", *arguments, **options)
