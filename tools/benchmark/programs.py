"""Finds the programs to compare with, and measures runs of them."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

MAX_SECONDS = 60
NEWEST_LLVM, OLDEST_LLVM = 30, 17  # Older ones cannot read properties.


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    was_stopped: bool = False


class Case(NamedTuple):
    """An input, and what is to be done with it."""

    name: str
    path: Path
    flags: tuple[str, ...]


class Failure(Exception):
    """A run gave no figure."""


def run_once(command: list[str]) -> Cost:
    launch = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py"))]
    result = subprocess.run([*launch, str(MAX_SECONDS), *command], capture_output=True)
    seconds, kibibytes, status = map(float, result.stdout.split() or [b"0", b"0", b"1"])
    if status and seconds < MAX_SECONDS:
        raise Failure(f"{' '.join(command)}: {result.stderr.decode(errors='replace')[-300:]}")
    return Cost(seconds, kibibytes / 1024, seconds >= MAX_SECONDS)


class Program(NamedTuple):
    name: str
    command: list[str]
    runs: int
    reads_only_generic: bool = False

    def measure(self, path: Path, flags: tuple[str, ...]) -> Cost:
        """The quickest of its runs. One that takes many seconds is not repeated."""
        output = path.with_suffix(f".output{path.suffix}")
        costs: list[Cost] = []
        while len(costs) < self.runs and (not costs or costs[0].seconds < MAX_SECONDS / 6):
            output.unlink(missing_ok=True)
            costs.append(run_once([*self.command, str(path), *flags, "-o", str(output)]))
        return min(costs)


def find_tensorflow_python(given: str | None) -> str | None:
    return given or (sys.executable if find_spec("tensorflow") else None)


def find_tensorflow(given: str | None, python: str | None) -> Program | None:
    program = given or shutil.which("tf-opt")
    if program:
        return Program("TensorFlow", [program], runs=3)
    script = Path(__file__).with_name("python_tf_opt.py")
    return Program("TensorFlow", [python, str(script)], runs=3) if python else None


def protobuf_seconds(python: str, model: Path) -> float:
    script = Path(__file__).with_name("python_protobuf.py")
    result = subprocess.run([python, script, model], capture_output=True, text=True)
    if result.returncode:
        raise Failure(f"protobuf on {model.name}: {result.stderr[-300:]}")
    return float(result.stdout)


def find_mlir_opt() -> Program | None:
    names = [f"mlir-opt-{version}" for version in range(NEWEST_LLVM, OLDEST_LLVM - 1, -1)]
    name = next(filter(shutil.which, [*names, "mlir-opt"]), None)
    if not name:
        return None
    command = [name, "--allow-unregistered-dialect", "--mlir-print-op-generic"]
    return Program(name, command, runs=3, reads_only_generic=True)
