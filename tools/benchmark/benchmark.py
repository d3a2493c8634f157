#!/usr/bin/env python3
"""Times holm-opt beside whichever of TensorFlow and mlir-opt is installed.

Holm's figures are those of a whole process. The others' leave out what they
need for an empty module.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import chart
import model_files
import threads
from programs import (
    Case,
    Cost,
    Failure,
    Program,
    find_mlir_opt,
    find_tensorflow,
    find_tensorflow_python,
    run_once,
)
from workloads import MODELS, WORKLOADS, Workload

RUNS = 7
SMALL_OPS, SMALL_RUNS = 100, 100
# A run must take this many times as long as start-up, or the difference is noise.
LEAST_RATIO = 1.25


class Rival(NamedTuple):
    program: Program
    start_up: Cost


class Match(NamedTuple):
    """One workload, in Holm and in a rival if there is one."""

    workload: Workload
    holm: Cost
    rival: Program | None = None
    theirs: Cost | None = None

    def speed_up(self) -> float:
        return self.theirs.seconds / self.holm.seconds if self.theirs else 0

    def speed_up_text(self) -> str:
        return f"{'over ' if self.theirs and self.theirs.was_stopped else ''}{self.speed_up():.0f}x"

    def row(self) -> str:
        cells = [self.workload.name, f"{self.holm.seconds:.3f}", f"{self.holm.mebibytes:.0f}"]
        if self.rival and self.theirs:
            cells += [self.rival.name, f"{self.theirs.seconds:.2f}"]
            cells += [f"{self.theirs.mebibytes:.0f}", self.speed_up_text()]
        return f"| {' | '.join(cells + [''] * (7 - len(cells)))} |"


def write(workload: Workload, ops: int, directory: Path) -> Path:
    path = directory / "input.mlir"
    with path.open("w") as file:
        file.writelines(workload.lines(ops))
    return path


def match(workload: Workload, path: Path, holm: Program, rival: Rival) -> Match:
    flags = workload.flags
    if rival.program.reads_only_generic:
        flags = ("--mlir-print-op-generic",)
        generic = path.with_name("generic.mlir")
        subprocess.run([*holm.command, str(path), *flags, "-o", str(generic)], check=True)
        path = generic
    whole = rival.program.measure(path, workload.flags)
    if whole.seconds < LEAST_RATIO * rival.start_up.seconds:
        raise Failure(
            f"{workload.name} is lost in the start-up of {rival.program.name}; raise --ops"
        )
    theirs = whole._replace(
        seconds=whole.seconds - rival.start_up.seconds,
        mebibytes=max(whole.mebibytes - rival.start_up.mebibytes, 0),
    )
    return Match(workload, holm.measure(path, flags), rival.program, theirs)


def matches(workload: Workload, path: Path, holm: Program, rivals: list[Rival]) -> Iterator[Match]:
    is_matched = False
    for rival in rivals:
        if rival.program.reads_only_generic and workload.flags:
            continue
        try:
            yield match(workload, path, holm, rival)
            is_matched = True
        except Failure as failure:
            print(f"left out: {failure}", file=sys.stderr)
    if not is_matched:
        yield Match(workload, holm.measure(path, workload.flags))


def start_up_line(holm: Program, directory: Path) -> str:
    workload = next(each for each in WORKLOADS if each.name == "pin-effects")
    path = str(write(workload, SMALL_OPS, directory))
    ours, cat = (
        min(run_once(command) for _ in range(SMALL_RUNS)).seconds
        for command in ([*holm.command, path, *workload.flags], ["cat", path])
    )
    return (
        f"A whole run of {workload.name} on {SMALL_OPS} ops takes {ours * 1000:.1f} ms, "
        f"{ours / cat:.1f} times as long as `cat` on that file."
    )


def draw(results: list[Match], ops: int) -> str:
    bars = [
        chart.Bar(
            f"{each.workload.name}, {each.rival.name}",
            each.speed_up(),
            each.speed_up_text(),
            not each.rival.reads_only_generic,
        )
        for each in sorted(results, key=Match.speed_up, reverse=True)
        if each.rival
    ]
    return chart.draw(f"How many times faster Holm is, on {ops:,} ops", bars)


def read_arguments() -> argparse.Namespace:
    named = {workload.name: workload for workload in WORKLOADS + MODELS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "workloads",
        nargs="*",
        default=list(named),
        help=f"GraphDef files that end in .pb, or some of: {' '.join(named)}",
    )
    parser.add_argument("--ops", type=int, default=100_000, help="the size of each workload")
    parser.add_argument("--holm-opt", default="holm-opt", help="the program to measure")
    parser.add_argument("--tf-opt", help="a program that takes the flags of tf-opt")
    parser.add_argument("--tf-python", help="a Python that has TensorFlow, if this one has not")
    parser.add_argument("--threads", action="store_true", help="compare one thread with all")
    parser.add_argument("--alone", action="store_true", help="measure only Holm")
    parser.add_argument("--chart", type=Path, help="also draw the speed-ups in this SVG file")
    arguments = parser.parse_args()
    for word in arguments.workloads:
        if word not in named and not word.endswith(".pb"):
            parser.error(f"there is no workload '{word}'")
    if arguments.threads and threads.processors() < 2:
        parser.error("--threads needs two processors")
    chosen = [named.get(word, Path(word)) for word in arguments.workloads]
    arguments.texts = [each for each in chosen if each in WORKLOADS]
    arguments.models = [each for each in chosen if each not in WORKLOADS]
    arguments.tf_python = None if arguments.alone else find_tensorflow_python(arguments.tf_python)
    return arguments


def compare_texts(arguments: argparse.Namespace, holm: Program, directory: Path) -> None:
    empty = directory / "empty.mlir"
    empty.write_text("module {}\n")
    tensorflow = find_tensorflow(arguments.tf_opt, arguments.tf_python)
    found = [] if arguments.alone else [tensorflow, find_mlir_opt()]
    rivals = [Rival(program, program.measure(empty, ())) for program in found if program]
    if found and not rivals:
        print("Neither TensorFlow nor mlir-opt is installed.", file=sys.stderr)

    print("| Workload | Holm, s | MiB | Beside | s | MiB | Faster |")
    print("| --- | ---: | ---: | --- | ---: | ---: | ---: |")
    results = []
    for workload in arguments.texts:
        for result in matches(workload, write(workload, arguments.ops, directory), holm, rivals):
            print(result.row(), flush=True)
            results.append(result)
    print(f"\n{start_up_line(holm, directory)}\n")
    if arguments.chart:
        arguments.chart.write_text(draw(results, arguments.ops))


def text_cases(arguments: argparse.Namespace, directory: Path) -> Iterator[Case]:
    for workload in arguments.texts:
        yield Case(workload.name, write(workload, arguments.ops, directory), workload.flags)


def model_cases(arguments: argparse.Namespace, holm: Program, directory: Path) -> Iterator[Case]:
    for model in arguments.models:
        yield from model_files.cases(model_files.obtain(model, arguments.ops, holm, directory))


def print_table(header: str, cases: Iterable[Case], row: Callable[[Case], str]) -> None:
    print(header)
    for case in cases:
        try:
            print(row(case), flush=True)
        except Failure as failure:
            # A pipeline need not suit a model that the user brings.
            if not case.flags or case.path.suffix != ".pb":
                raise
            print(f"left out: {failure}", file=sys.stderr)


def run(arguments: argparse.Namespace, holm: Program, directory: Path) -> None:
    models = model_cases(arguments, holm, directory)
    if arguments.threads:
        cases = chain(text_cases(arguments, directory), models)
        print_table(threads.header(), cases, lambda case: threads.row(case, holm))
        return
    if arguments.texts:
        compare_texts(arguments, holm, directory)
    if arguments.models:
        python = arguments.tf_python
        print_table(model_files.HEADER, models, lambda case: model_files.row(case, holm, python))


def main() -> int:
    arguments = read_arguments()
    # Bazel names the program relative to its runfiles, and the user all else to where they are.
    program = arguments.holm_opt
    holm = Program("Holm", [os.path.abspath(program) if "/" in program else program], RUNS)
    os.chdir(os.environ.get("BUILD_WORKING_DIRECTORY", "."))
    try:
        with tempfile.TemporaryDirectory() as directory:
            run(arguments, holm, Path(directory))
    except (Failure, OSError, subprocess.CalledProcessError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
