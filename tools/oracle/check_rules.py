"""Tries each shape rule and kernel on random operands, beside TensorFlow.

    python tools/oracle/check_rules.py --bin PREFIX/bin [--seed N] [OP...]

Run it with a Python that has TensorFlow. A shape rule must allow the shapes that TensorFlow gives,
however much of the operands it is shown. A kernel must give TensorFlow's values or decline, and
must decline where TensorFlow fails.
"""

from __future__ import annotations

import argparse
import contextlib
import multiprocessing
import os
import random
import re
import resource
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
sys.path.append(str(Path(__file__).parent.parent / "generators"))

import numpy as np
import tensorflow as tf
from rules_tables import ops_of
from tensorflow.python.framework import op_def_library, op_def_registry
from trials import Trial, may_try, trials

# These round more than once, or approximate. All others must give TensorFlow's bits.
INEXACT = re.compile(
    "^(A?(sin|cos|tan)h?2?|Exp|Expm1|Log|Log1p|Lgamma|Erfc?|Pow|Rsqrt|Inv|Reciprocal|Sqrt|S?Elu|"
    "Sigmoid|Soft.*|.*Softmax.*|Xlog.*|ComplexAbs|Angle|.*MatMul.*|Einsum|.*Conv.*|AvgPool|Sum|"
    "Mean|Prod|L2Loss|AddN|AccumulateNV2|Fused.*|.*Space|Cumsum|Cumprod|Range)$",
    re.I,
)
# TensorFlow's own sign of a zero depends on where in the tensor it is.
EITHER_ZERO = re.compile("Max|Min|Relu|Clip|NoNan|^X")
ULPS = 8
RESTARTS = 4
KERNELS = ops_of("tf_kernels")


def add_node(graph: Any, op: str, name: str, inputs: list[str], **attrs: Any) -> str:
    node = graph.node.add(name=name, op=op, input=inputs)
    for attr in op_def_registry.get(op).attr:
        if attr.name in attrs:
            value = op_def_library.value_to_attr_value(attrs[attr.name], attr.type, attr.name)
            node.attr[attr.name].CopyFrom(value)
    return name


def add_constant(graph: Any, name: str, tensor: Any) -> str:
    value = tf.make_tensor_proto(tensor.numpy(), tensor.dtype, tensor.shape)
    return add_node(graph, "Const", name, [], dtype=tensor.dtype, value=value)


def add_operand(graph: Any, name: str, tensor: Any, handle: Any, rng: random.Random) -> str:
    """Adds a node that tells a random part of what there is to know."""
    shape = [None if rng.random() < 0.15 else size for size in tensor.shape]
    known = {"dtype": tensor.dtype, "shape": None if rng.random() < 0.1 else shape}
    if handle is None and rng.random() < (0.8 if tensor.dtype.is_integer else 0.1):
        return add_constant(graph, name, tensor)
    if handle is None:
        return add_node(graph, "Placeholder", name, [], **known)
    if handle == tf.resource:
        return add_node(graph, "VarHandleOp", name, [], shared_name=name, **known)
    inputs = [
        add_constant(graph, name + "/items", tensor),
        add_constant(graph, name + "/shape", tf.shape(tensor)[1:]),
    ]
    types = {"element_dtype": tensor.dtype, "shape_type": tf.int32}
    return add_node(graph, "TensorListFromTensor", name, inputs, **types)


def graph_of(cases: list[Trial], rng: random.Random | None) -> Any:
    """A graph with a node called `case3` for the fourth, whose operands are constants if no rng."""
    graph = tf.compat.v1.GraphDef()
    graph.versions.producer = tf.version.GRAPH_DEF_VERSION
    for i, case in enumerate(cases):
        inputs = [
            add_operand(graph, f"in{i}_{j}", tensor, case.handles[j], rng)
            if rng
            else add_constant(graph, f"in{i}_{j}", tensor)
            for j, tensor in enumerate(case.operands)
        ]
        add_node(graph, case.op, f"case{i}", inputs, **case.attrs)
    return graph


def run_holm(tool: Path, graph: Any, flag: str, suffix: str) -> tuple[bytes | None, str]:
    """The output, unless the run fails, and the messages."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.pb"), Path(folder, "out" + suffix)
        source.write_bytes(graph.SerializeToString())
        run = subprocess.run([tool, source, flag, "-o", output], capture_output=True, timeout=60)
        messages = run.stderr.decode(errors="replace").replace(folder, "")
        return (None if run.returncode else output.read_bytes()), messages


def describe(case: Trial) -> str:
    operands = ", ".join(f"{t.numpy().tolist()}: {t.shape} {t.dtype.name}" for t in case.operands)
    return f"{case.op}({operands[:600]}) {case.attrs}"


def allows(dims: str, shape: list[int]) -> bool:
    sizes = dims.split("x")[:-1]
    return sizes == ["*"] or (
        len(sizes) == len(shape)
        and all(size in ("?", str(actual)) for size, actual in zip(sizes, shape, strict=True))
    )


def check_shapes(tool: Path, cases: list[Trial], seed: int, counts: Counter[str]) -> Iterator[str]:
    text, messages = run_holm(
        tool, graph_of(cases, random.Random(seed)), "--tf-shape-inference", ".mlir"
    )
    if text is None or messages:
        found = re.search(r"case(\d+)", messages)
        yield f"{describe(cases[int(found[1]) if found else 0])}\n  {messages[:300]}"
        return
    line = r'graphdef.name = "case(\d+)".* -> (.*)'
    for number, types in re.findall(line, text.decode(errors="replace")):
        case = cases[int(number)]
        shapes = re.findall(r"(?:^\(?|, )tensor<((?:[\d?*]+x)*)", types)
        counts["shapes"] += 1
        for dims, result in zip(shapes, case.results or [], strict=False):
            if isinstance(result, tf.Tensor) and not allows(dims, list(result.shape)):
                yield f"{describe(case)}\n  gives {result.shape}, but Holm says {types}"


def is_close(op: str, ours: Any, theirs: Any) -> bool:
    if ours.shape != theirs.shape:
        return False
    if not (theirs.dtype.is_floating or theirs.dtype.is_complex):
        return bool(np.array_equal(ours, theirs.numpy()))
    x, y = (np.asarray(v).astype(np.complex128) for v in (ours, theirs.numpy()))
    if INEXACT.search(op):
        bits = {tf.bfloat16: 7, tf.float16: 10, tf.float64: 52}.get(theirs.dtype, 23)
        # A sum is only as exact as its terms, which are near 1.
        return bool(np.allclose(x, y, ULPS / 2**bits, 4 * ULPS / 2**bits, equal_nan=True))
    same_signs = np.array_equal(np.signbit(x.real[x == 0]), np.signbit(y.real[x == 0]))
    return bool(
        np.array_equal(x, y, equal_nan=True)
        and (same_signs or EITHER_ZERO.search(op) or theirs.dtype.is_complex)
    )


def folded_values(nodes: dict[str, Any], name: str) -> list[Any] | None:
    node = nodes[name]
    if node.op == "Const":
        return [tf.make_ndarray(node.attr["value"].tensor)]
    sources = [nodes[n] for n in node.input if n in nodes]
    if node.op != "IdentityN" or any(source.op != "Const" for source in sources):
        return None
    return [tf.make_ndarray(source.attr["value"].tensor) for source in sources]


def check_values(tool: Path, cases: list[Trial], counts: Counter[str]) -> Iterator[str]:
    data, messages = run_holm(tool, graph_of(cases, None), "--canonicalize", ".pb")
    if data is None:
        yield f"{cases[0].op}: {messages[:300]}"
        return
    nodes = {node.name: node for node in tf.compat.v1.GraphDef.FromString(data).node}
    for i, case in enumerate(cases):
        values = folded_values(nodes, f"case{i}")
        counts["folded" if values else "declined"] += 1
        # The last results of a batch normalization are only space to work in.
        pairs = list(zip(values or [], case.results or [], strict=False))
        for ours, theirs in pairs[: 3 if "BatchNorm" in case.op else None]:
            if not is_close(case.op, ours, theirs):
                yield f"{describe(case)}\n  gives {theirs.numpy().tolist()}\n  not {ours.tolist()}"


def check_failures(tool: Path, cases: list[Trial], counts: Counter[str]) -> Iterator[str]:
    text, messages = run_holm(tool, graph_of(cases, None), "--canonicalize", ".mlir")
    if "crashed" in messages:
        yield f"{cases[0].op}: {messages[-300:]}"
    counts["failing"] += len(cases)
    # A result without elements may be folded whatever the operands are.
    line = r'"tf.Const".*dense<[^>].*graphdef.name = "case(\d+)"'
    for number in re.findall(line, (text or b"").decode(errors="replace")):
        yield f"{describe(cases[int(number)])}\n  fails, but was folded"


def check_op(args: argparse.Namespace, op: str, seed: int, parent: Connection) -> None:
    has_kernel = op in KERNELS
    signal.alarm(120)
    resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    cases = list(trials(op, seed, args.count * (3 if has_kernel else 1), args.attempts))
    parent.send(None)
    good = [case for case in cases if case.results is not None]
    bad = [case for case in cases if case.results is None]
    counts = Counter({"ops tried" if good else "ops without a valid call": 1})
    tool = args.bin / "holm-opt"
    faults = list(check_shapes(tool, good, seed, counts)) if good else []
    if has_kernel and good:
        faults += check_values(tool, good, counts)
        counts["kernels that folded"] += counts["folded"] > 0
    if has_kernel and bad:
        faults += check_failures(tool, bad, counts)
    parent.send((counts, faults))


def check_apart(args: argparse.Namespace, op: str) -> tuple[Counter[str], list[str]]:
    """Checks one op in a process of its own, and starts afresh if a call crashes TensorFlow."""
    for seed in range(args.seed * RESTARTS, (args.seed + 1) * RESTARTS):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        fork = multiprocessing.get_context("fork")
        child = fork.Process(target=check_op, args=(args, op, seed, theirs))
        child.start()
        theirs.close()
        messages: list[tuple[Counter[str], list[str]] | None] = []
        with contextlib.suppress(EOFError):
            while True:
                messages.append(ours.recv())
        child.join()
        if messages:
            return messages[-1] or (Counter(), [f"{op}: the comparison itself failed"])
    return Counter(["ops that crashed TensorFlow"]), []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ops", nargs="*", help="by default, all that can be called at random")
    parser.add_argument("--bin", type=Path, required=True, help="the folder of holm-opt")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=10, help="valid calls of each op")
    parser.add_argument("--attempts", type=int, default=600, help="calls at most of each op")
    parser.add_argument("-v", action="store_true", help="give the counts of each op")
    args = parser.parse_args()
    totals: Counter[str] = Counter()
    num_faulty = 0
    for op in args.ops or sorted(filter(may_try, ops_of("tf_shapes"))):
        counts, faults = check_apart(args, op)
        totals += counts
        num_faulty += bool(faults)
        if args.v:
            print(op, dict(counts), flush=True)
        for fault in faults[:2]:
            print("FAILED", fault[:1200], flush=True)
    print(", ".join(f"{name}: {count}" for name, count in sorted(totals.items())))
    print(f"rules: {totals['ops tried'] - num_faulty} passed, {num_faulty} failed")
    return int(num_faulty > 0 or not totals["ops tried"])


if __name__ == "__main__":
    sys.exit(main())
