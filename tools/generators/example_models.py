#!/usr/bin/env python3
"""Writes the small models in testdata/examples. It needs TensorFlow, so CI does not run it."""

import importlib
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "testdata" / "examples"


def main() -> None:
    tf = importlib.import_module("tensorflow")
    with tf.Graph().as_default() as graph:
        x = tf.compat.v1.placeholder(tf.float32, [None, 4], "x")
        for name, width in (("hidden", 8), ("scores", 3)):
            with tf.name_scope(name):
                count = x.shape[1] * width
                weights = [(i * 7 % 11 - 5) / 8 for i in range(count)]
                kernel = tf.constant(weights, shape=[x.shape[1], width], name="kernel")
                bias = tf.constant([i / 4 for i in range(width)], name="bias")
                x = tf.nn.bias_add(tf.matmul(x, kernel), bias)
                x = tf.nn.relu(x) if name == "hidden" else tf.nn.softmax(x)
        tf.identity(x, "y")
    (EXAMPLES / "dense.pb").write_bytes(graph.as_graph_def().SerializeToString(deterministic=True))


if __name__ == "__main__":
    main()
