"""Times whole runs from one GraphDef file to another."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from programs import Case, Program, protobuf_seconds
from workloads import Workload

HEADER = """| Model | MiB | Holm, s | MiB | Times the file | Protobuf, s |
| --- | ---: | ---: | ---: | ---: | ---: |"""


def obtain(model: Workload | Path, ops: int, holm: Program, directory: Path) -> Path:
    """Puts the model in `directory`, where the outputs go too."""
    if isinstance(model, Path):
        return Path(shutil.copyfile(model, directory / f"{model.stem}.pb"))
    path = directory / f"{model.name}.pb"
    text = "".join(model.lines(ops))
    subprocess.run([*holm.command, "-o", str(path)], input=text, text=True, check=True)
    return path


def cases(path: Path) -> Iterator[Case]:
    """First no pass, and then each pipeline that suits the model."""
    is_for_tpu = b"TPUReplicateMetadata" in path.read_bytes()
    last = "--tpu-bridge=devices=8" if is_for_tpu else "--optimize-for-inference"
    yield Case(path.name, path, ())
    for flag in ["--tf-shape-inference", "--tf-standard-pipeline", last]:
        yield Case(f"{path.name} {flag}", path, (flag,))


def row(case: Case, holm: Program, python: str | None) -> str:
    """Holm's memory is that of the whole process. Protobuf's time leaves out all files."""
    size = case.path.stat().st_size / 2**20
    cost = holm.measure(case.path, case.flags)
    theirs = f"{protobuf_seconds(python, case.path):.3f}" if python and not case.flags else ""
    return (
        f"| {case.name} | {size:.1f} | {cost.seconds:.3f} | {cost.mebibytes:.0f} "
        f"| {cost.mebibytes / size:.1f} | {theirs} |"
    )
