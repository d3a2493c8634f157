"""Runs models with holm-run and with TensorFlow, on the same seeded inputs.

    python tools/oracle/check_run.py --bin PREFIX/bin MODEL...

Run it with a Python that has TensorFlow. A model is a SavedModel, a .tflite file or a GraphDef. Of
a GraphDef, the node `init` runs first, and the outputs are the unused Identity nodes outside any
scope.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"

import numpy as np
import tensorflow as tf

Arrays = dict[str, Any]
OPEN_SIZE = 2
# Relative to an output's largest element. A quantized one may be off by two steps.
TOLERANCE = 1e-4
STEPS = 2


@dataclass
class Call:
    flags: list[str]
    inputs: Arrays
    outputs: Arrays


def sample(shape: Any, dtype: Any) -> Any:
    sizes = [OPEN_SIZE if size is None or size < 0 else size for size in shape]
    random, kind = np.random.default_rng(len(sizes)), np.dtype(dtype)
    if kind == np.int8:
        return random.integers(-128, 128, sizes).astype(kind)
    values = random.normal(size=sizes) if kind.kind == "f" else random.integers(0, 4, sizes)
    return np.asarray(values).astype(kind)


def call_saved_model(path: Path) -> Iterator[Call]:
    with tf.compat.v1.Session(graph=tf.Graph()) as session:
        meta = tf.compat.v1.saved_model.load(session, ["serve"], str(path))
        signature = meta.signature_def["serving_default"]
        inputs = {
            key: sample(tf.TensorShape(t.tensor_shape), tf.as_dtype(t.dtype).as_numpy_dtype)
            for key, t in signature.inputs.items()
        }
        feeds = {signature.inputs[key].name: value for key, value in inputs.items()}
        yield Call(
            [], inputs, session.run({k: t.name for k, t in signature.outputs.items()}, feeds)
        )


def call_tflite(path: Path) -> Iterator[Call]:
    plain = tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    for key in tf.lite.Interpreter(str(path)).get_signature_list():
        interpreter = tf.lite.Interpreter(str(path), experimental_op_resolver_type=plain)
        runner = interpreter.get_signature_runner(key)
        details = runner.get_input_details().items()
        inputs = {name: sample(t["shape_signature"], t["dtype"]) for name, t in details}
        yield Call([f"--signature={key}"], inputs, runner(**inputs))


def call_graph(path: Path) -> Iterator[Call]:
    graph = tf.compat.v1.GraphDef.FromString(path.read_bytes())
    used = {name.lstrip("^").split(":")[0] for node in graph.node for name in node.input}
    ends = [n.name for n in graph.node if n.op == "Identity" and n.name not in used]
    first = [node.name for node in graph.node if node.name == "init"]
    with tf.compat.v1.Session(graph=tf.Graph()) as session:
        tf.import_graph_def(graph, name="")
        fed = [op.outputs[0] for op in session.graph.get_operations() if op.type == "Placeholder"]
        inputs = {t.name: sample(t.shape, t.dtype.as_numpy_dtype) for t in fed}
        session.run(first)
        outputs = session.run({name: f"{name}:0" for name in ends if "/" not in name}, inputs)
        yield Call([f"--first={name}" for name in first], inputs, outputs)


def calls(path: Path) -> Iterator[Call]:
    if path.is_dir():
        return call_saved_model(path)
    return call_tflite(path) if path.suffix == ".tflite" else call_graph(path)


def error_of(want: Any, got: Any) -> float:
    """The largest difference, as a part of what is allowed."""
    if (want.shape, want.dtype) != (got.shape, got.dtype):
        return float("inf")
    if want.dtype.kind != "f" and want.dtype != np.int8:
        return 0 if np.array_equal(want, got) else float("inf")
    allowed = STEPS if want.dtype == np.int8 else TOLERANCE * np.abs(want).max(initial=1e-30)
    return float(np.abs(want.astype(float) - got).max(initial=0) / allowed)


def judge(program: Path, model: Path, call: Call) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as work:
        command = [str(program), str(model), *call.flags, "-o", work]
        for index, (name, value) in enumerate(call.inputs.items()):
            np.save(f"{work}/in.{index}.npy", value)
            command.append(f"--input={name}={work}/in.{index}.npy")
        command += [f"--output={name}" for name in call.outputs]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode or not call.outputs:
            return False, done.stderr[:300] or "no outputs"
        results = [np.load(line.rpartition(": ")[0]) for line in done.stdout.splitlines()]
    pairs = zip(call.outputs.values(), results, strict=True)
    errors = [error_of(np.asarray(want), got) for want, got in pairs]
    return all(e <= 1 for e in errors), f"{max(errors):.3f} of the tolerance, in {seconds:.2f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("models", type=Path, nargs="+")
    args = parser.parse_args()
    verdicts = []
    for model in args.models:
        for call in calls(model):
            ok, text = judge(args.bin / "holm-run", model, call)
            print("ok  " if ok else "FAIL", model.name, *call.flags, text, flush=True)
            verdicts.append(ok)
    print(f"{sum(verdicts)} passed, {verdicts.count(False)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
