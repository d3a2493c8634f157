"""Writes the small trained models beside this file. It needs TensorFlow 2.

python testdata/models/generate.py
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
import tensorflow as tf

v1 = tf.compat.v1
HERE = Path(__file__).resolve().parent
RANDOM = np.random.default_rng(0)


def weights(*shape: int, low: float = -0.5) -> npt.NDArray[np.float32]:
    return RANDOM.uniform(low, low + 1, shape).astype("float32")


def save(model: tf.Module, name: str, signatures: object) -> None:
    shutil.rmtree(HERE / name, ignore_errors=True)
    tf.saved_model.save(model, str(HERE / name), signatures)
    (HERE / name / "fingerprint.pb").unlink()


def classifier() -> None:
    """Two convolutions with batch norms, and a dense layer."""
    model = tf.Module()
    model.filters = [tf.Variable(weights(3, 3, size, 8), name="filter") for size in (3, 8)]
    model.norms = [[tf.Variable(weights(8, low=0.5), name="norm") for _ in range(4)] for _ in "ab"]
    model.kernel = tf.Variable(weights(8, 4), name="kernel")
    model.bias = tf.Variable(weights(4), name="bias")

    @tf.function(input_signature=[tf.TensorSpec([None, 16, 16, 3], name="image")])  # type: ignore[misc]
    def classify(x: tf.Tensor) -> dict[str, tf.Tensor]:
        for kernel, norm in zip(model.filters, model.norms, strict=True):
            x = tf.nn.conv2d(x, kernel, 2, "SAME")
            x = tf.nn.relu(tf.nn.batch_normalization(x, *norm, variance_epsilon=1e-3))
        return {"scores": tf.nn.softmax(tf.reduce_mean(x, [1, 2]) @ model.kernel + model.bias)}

    model.classify = classify
    save(model, "classifier", classify)


def stateful() -> None:
    """Tables, an asset, a variable in a loop, and one that a signature writes."""
    model = tf.Module()
    words = Path("words.txt")
    words.write_text("oak\nash\nelm\n")
    whole, number = tf.lookup.TextFileIndex.WHOLE_LINE, tf.lookup.TextFileIndex.LINE_NUMBER
    lines = tf.lookup.TextFileInitializer(str(words), tf.string, whole, tf.int64, number)
    model.ids = tf.lookup.StaticHashTable(lines, 3)
    model.rounds = tf.lookup.experimental.MutableHashTable(tf.string, tf.int32, 1)
    model.rounds.insert(["ash"], [3])
    model.embedding = tf.Variable(weights(4, 2), name="embedding")
    model.step = tf.Variable(weights(2, 2), name="step")
    model.calls = tf.Variable(10, name="calls")

    @tf.function(input_signature=[tf.TensorSpec([1], tf.string, "word")])  # type: ignore[misc]
    def embed(word: tf.Tensor) -> dict[str, tf.Tensor]:
        x = tf.gather(model.embedding, model.ids.lookup(word))
        for _ in tf.range(model.rounds.lookup(word)[0]):
            x = x @ model.step
        return {"vector": x}

    @tf.function(input_signature=[tf.TensorSpec([], tf.int32, "by")])  # type: ignore[misc]
    def count(by: tf.Tensor) -> dict[str, tf.Tensor]:
        return {"total": model.calls.assign_add(by)}

    save(model, "stateful", {"serving_default": embed, "count": count})


def legacy() -> None:
    """TensorFlow 1: references, a variable in slices, Switch and Merge, and an optimizer."""
    v1.disable_control_flow_v2()
    with tf.Graph().as_default(), v1.Session() as session:
        x = v1.placeholder(tf.float32, [None, 6], "x")
        training = v1.placeholder_with_default(False, [], "training")
        parts = v1.fixed_size_partitioner(2)
        w = v1.get_variable("w", [6, 2], partitioner=parts, use_resource=False)
        b = v1.Variable([0.5, -1.0], name="b", use_resource=False)
        v1.Variable(["some", "", "words"], name="notes", use_resource=False)
        hidden = tf.matmul(x, w, name="hidden")
        y = tf.add(v1.cond(training, lambda: hidden * 2, lambda: hidden), b, name="y")
        v1.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_sum(y), var_list=[b])
        session.run(v1.global_variables_initializer())
        for part, values in zip(w, np.arange(12).reshape(2, 3, 2) / 8, strict=True):
            part.load(values)
        v1.train.Saver().save(session, str(HERE / "legacy"), write_state=False)


if __name__ == "__main__":
    classifier()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        stateful()
    legacy()
