#!/usr/bin/env python3
"""Lists the ops that XLA has kernels for. It needs TensorFlow, so CI does not run it."""

import importlib
from pathlib import Path

import generated


def tables() -> dict[Path, str]:
    tf = importlib.import_module("tensorflow")
    kernels = importlib.import_module("tensorflow.python.framework.kernels")
    tf.function(tf.negative, jit_compile=True)(1.0)  # The first compilation registers them.
    registered = kernels.get_all_registered_kernels().kernel
    ops = sorted({kernel.op for kernel in registered if kernel.device_type == "XLA_CPU_JIT"})
    path = generated.ROOT / "plugins/passes/bridge/host/mark_ops/kernels.inc"
    return {path: "".join(f'"{op}",\n' for op in ops)}


if __name__ == "__main__":
    generated.run(tables, __doc__)
