#!/usr/bin/env python3
"""Looks for time or memory that grows faster than the input, in reading, passes and writing.

It measures, so it is no test. Each shape of shapes.py goes through each action at two sizes.
"""

import argparse
import itertools
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shapes import SHAPES

STEP = 4  # Between the sizes. Linear cost grows about as much, and quadratic cost by its square.
WORST_GROWTH = 8
MAX_SECONDS = 10
MAX_BYTES = 1 << 30
MODELS = [".pb", ".pbtxt", ".tflite"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    errors: str
    status: int


# What a run may cost without a second look.
NEGLIGIBLE = Cost(0.3, 150, "", 0)


def set_limits() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))


def measure(command: list[str], directory: Path) -> Cost:
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            cwd=directory,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=os.environ | {"HOLM_CATCH_CRASHES": "0"},
            preexec_fn=set_limits,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        message = errors.readline(200).decode(errors="replace").strip()
    return Cost(usage.ru_utime, usage.ru_maxrss / 1024, message, process.returncode)


def actions(opt: str) -> Iterator[list[str]]:
    yield from (["in.mlir", flag] for flag in ["--mlir-print-op-generic", "--mlir-print-debuginfo"])
    listing = subprocess.run([opt, "--list-passes"], capture_output=True, text=True, check=True)
    for name in re.findall(r"^\s*(?:--)?([a-z][\w-]+)", listing.stdout, re.MULTILINE):
        yield ["in.mlir", f"--{name}"]
    for flag in ["--explain", "--report=report.html", "--verify-effects=quiet"]:
        yield ["in.mlir", "--canonicalize", "--tf-executor-break-up-islands", flag]
    yield ["in.mlir", "--output-format=dot"]
    for suffix in MODELS:
        yield ["in.mlir", "-o", f"model{suffix}"]
        yield [f"model{suffix}"]


def find_fault(command: list[str], small: Path, large: Path) -> str | None:
    high = measure(command, large)
    if high.status not in (0, 1) or "out of memory" in high.errors:
        return f"status {high.status} after {high.seconds:.1f} s {high.errors}"
    is_cheap = high.seconds < NEGLIGIBLE.seconds and high.megabytes < NEGLIGIBLE.megabytes
    if is_cheap and "-o" not in command:
        return None
    low = measure(command, small)
    if high.seconds > max(NEGLIGIBLE.seconds, WORST_GROWTH * low.seconds):
        return f"{low.seconds:.2f} s, then {high.seconds:.2f} s"
    if high.megabytes > max(NEGLIGIBLE.megabytes, WORST_GROWTH * low.megabytes):
        return f"{low.megabytes:.0f} MB, then {high.megabytes:.0f} MB"
    return None


def probe(opt: str, shape: str, size: int, chosen: list[list[str]]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        Path(small, "in.mlir").write_text(SHAPES[shape](size // STEP))
        Path(large, "in.mlir").write_text(SHAPES[shape](size))
        reading = measure([opt, "in.mlir"], Path(small))
        if reading.status and not shape.startswith("errors"):
            yield f"{shape}: does not read: {reading.errors}"
            return
        for action in chosen:
            if fault := find_fault([opt, *action], Path(small), Path(large)):
                yield f"{shape} {' '.join(action)}: {fault}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "opt", type=lambda path: os.path.abspath(path), help="an installed holm-opt"
    )
    parser.add_argument("--shapes", default="", help="a pattern for their names")
    parser.add_argument("--actions", default="", help="a pattern for their arguments")
    parser.add_argument("--size", type=int, default=40000, help="the larger one")
    args = parser.parse_args()
    shapes = [shape for shape in SHAPES if re.search(args.shapes, shape)]
    chosen = [action for action in actions(args.opt) if re.search(args.actions, " ".join(action))]
    count = 0
    for fault in itertools.chain(*(probe(args.opt, shape, args.size, chosen) for shape in shapes)):
        print(fault, flush=True)
        count += 1
    print(f"{len(shapes)} shapes, {len(chosen)} actions, {count} faults")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main())
