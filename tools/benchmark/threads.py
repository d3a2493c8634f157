"""Times a run on one thread and on all, and says what more processors would give."""

import os

from programs import Case, Program

MANY = 16


def processors() -> int:
    return len(os.sched_getaffinity(0))


def serial_fraction(speed_up: float, count: int) -> float:
    """The metric of Karp and Flatt. Noise can take it outside of what a fraction can be."""
    return min(max((count / speed_up - 1) / (count - 1), 0), 1)


def amdahl(serial: float, count: int) -> float:
    return 1 / (serial + (1 - serial) / count)


def header() -> str:
    return (
        f"| Workload | 1 thread, s | {processors()} threads, s | Faster | Serial "
        f"| Predicted for {MANY} |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )


def row(case: Case, holm: Program) -> str:
    # The two take turns, so that a change in the machine's speed meets both.
    once = holm._replace(runs=1)
    ways = [(*case.flags, "--mlir-disable-threading"), case.flags]
    rounds = [[once.measure(case.path, way).seconds for way in ways] for _ in range(holm.runs)]
    one, every = min(pair[0] for pair in rounds), min(pair[1] for pair in rounds)
    serial = serial_fraction(one / every, processors())
    return (
        f"| {case.name} | {one:.3f} | {every:.3f} | {one / every:.2f}x | {serial:.0%} "
        f"| {amdahl(serial, MANY):.1f}x |"
    )
