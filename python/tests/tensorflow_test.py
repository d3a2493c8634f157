"""The Grappler plugin and the package, with TensorFlow itself.

HOLM_TEST_MODELS may name a directory, all of whose SavedModels are then tried.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

import holm

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"
CLEANUP = ["--canonicalize", "--cse", "--prune-loops"]

# Prints its outputs, and the ops that ran. It knows nothing of Holm.
DENSE_PROGRAM = """
import keras, tensorflow as tf
from tensorflow.python.eager import context
keras.utils.set_random_seed(1)
model = keras.Sequential([keras.Input([4]), keras.layers.Dense(8, "relu", bias_initializer="ones")])
x = tf.reshape(tf.range(8.0), [2, 4])
with context.collect_graphs(optimized=True) as graphs:
    y = tf.function(model)(x)
print(abs(y - model(x)).numpy().max() < 1e-5, *(node.op for node in graphs[-1].node))
"""


@contextmanager
def enabled(flags, plugins=()):
    """Gives a list, which afterwards holds what Holm has printed."""
    printed, stderr = [], os.dup(2)
    with tempfile.TemporaryFile("w+") as log:
        holm.tensorflow.enable(flags, plugins=plugins)
        os.dup2(log.fileno(), 2)
        try:
            yield printed
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
            holm.tensorflow.disable()
            log.seek(0)
            printed += [line for line in log if line.startswith("holm: ")]


def call_signatures(path):
    """Calls each twice, so that a wrong update of a variable shows."""
    model, random, results = tf.saved_model.load(str(path)), np.random.default_rng(1), []
    tf.random.set_seed(1)
    for name in sorted(model.signatures) * 2:
        function = model.signatures[name]
        inputs = {
            key: tf.cast(random.uniform(0, 3, [size or 3 for size in spec.shape]), spec.dtype)
            for key, spec in sorted(function.structured_input_signature[1].items())
        }
        results.append({key: value.numpy() for key, value in function(**inputs).items()})
    return results, [variable.numpy() for variable in getattr(model, "variables", [])]


def train():
    keras.utils.set_random_seed(1)
    layers = [keras.Input([5, 3]), keras.layers.LSTM(4), keras.layers.Dense(1)]
    model = keras.Sequential(layers)
    model.compile("adam", "mse", jit_compile=False)
    before = model.get_weights()
    x = np.random.default_rng(1).normal(size=(16, 5, 3))
    model.fit(x, x.sum((1, 2)), batch_size=4, epochs=2, verbose=0)
    return before, model.get_weights()


class TensorFlowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)

    def build(self, name, source):
        plugin = self.scratch / f"{name}.so"
        command = ["cc", "-shared", "-fPIC", "-I", holm.PREFIX / "include", "-xc", "-", "-xnone"]
        command += [holm.PREFIX / "lib/libholm_sdk.a", "-o", plugin]
        subprocess.run(command, input=source, text=True, check=True)
        return plugin

    def test_the_tutorial_changes_a_keras_model(self):
        plugin = self.build("fuse", re.search("```c\n(.*?)```", TUTORIAL.read_text(), re.S)[1])
        variables = {
            "TF_PLUGGABLE_DEVICE_LIBRARY_PATH": str(holm.tensorflow.PLUGIN),
            "HOLM_GRAPPLER_FLAGS": f"--load-pass={plugin} --fuse --verify-effects=quiet",
            "HOLM_GRAPPLER_DISABLE": "remapping",
        }
        command = [sys.executable, "-c", DENSE_PROGRAM]
        result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
        self.assertRegex(result.stdout, r"^True .*Fused", result.stderr)
        self.assertNotIn("Relu", result.stdout)
        self.assertNotIn("holm: ", result.stderr)

    def test_training_gives_the_same_weights(self):
        before, expected = train()
        with enabled(CLEANUP) as printed:
            _, weights = train()
        self.assertEqual(printed, [])
        self.assertFalse(np.array_equal(before[0], expected[0]))
        np.testing.assert_equal(weights, expected)

    @unittest.skipUnless(os.getenv("HOLM_TEST_MODELS"), "HOLM_TEST_MODELS is not set")
    def test_saved_models_give_the_same_results(self):
        files = sorted(Path(os.environ["HOLM_TEST_MODELS"]).rglob("saved_model.pb"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.parent.name):
                expected = call_signatures(file.parent)
                with enabled(CLEANUP) as printed:
                    results = call_signatures(file.parent)
                self.assertEqual(printed, [])
                np.testing.assert_equal(results, expected)

    def test_sessions_feed_and_fetch_any_node_on_any_thread(self):
        with tf.Graph().as_default() as graph:
            two = tf.constant(2.0)
            first, second = tf.negative(two), tf.negative(two)
            total = tf.abs(first * second + tf.square(two))

        def run(feed):
            with tf.compat.v1.Session(graph=graph) as session:
                return session.run([total, second], feed)

        feeds = [{}, {two: 3.0}, {first: 5.0}, {second: 1.0}] * 4
        with enabled(CLEANUP) as printed, ThreadPoolExecutor(4) as pool:
            results = list(pool.map(run, feeds))
        self.assertEqual(printed, [])
        self.assertEqual(results, [[8, -2], [18, -3], [6, -2], [2, 1]] * 4)

    def test_a_pass_that_loses_a_node_is_reported_once(self):
        source = """#include "holm/plugin.h"
            static bool run(HolmPass *pass, HolmOp *module) {
              HOLM_WALK (op, module)
                if (holm_op_is(op, "tf._Retval"))
                  holm_op_set_attr(op, "graphdef.name",
                                   holm_attr_string(holm_op_context(op), holm_str("other")));
              return true;
            }
            HOLM_PASS_PLUGIN(.name = "lose", .summary = "Loses names", .run = run);"""
        with enabled(["--lose"], [self.build("lose", source)]) as printed:
            for count in (2, 3):
                function = tf.function(lambda x: tf.reduce_sum(tf.abs(x * 2 - 5)))
                self.assertEqual(function(tf.ones([count])), 3 * count)
        self.assertRegex("".join(printed), r"^holm: .*error: .*removed a node.*\n.*as it was.*\n$")

    def test_transforms_a_graph_def(self):
        function = tf.function(lambda x: x + tf.constant(2.0) * tf.constant(4.0))
        graph = function.get_concrete_function(tf.TensorSpec([2])).graph.as_graph_def()
        folded = holm.transform(graph, ["--optimize-for-inference"])
        self.assertIsInstance(folded, tf.compat.v1.GraphDef)
        self.assertIn("Mul", [node.op for node in graph.node])
        self.assertNotIn("Mul", [node.op for node in folded.node])

    def test_transforms_a_meta_graph(self):
        with tf.Graph().as_default():
            tf.negative(tf.constant(2.0))
            meta_graph = tf.compat.v1.train.export_meta_graph()
        folded = holm.transform(meta_graph, ["--canonicalize"])
        self.assertEqual(folded.meta_info_def.tensorflow_version, tf.__version__)
        self.assertEqual({node.op for node in folded.graph_def.node}, {"Const"})

    def test_a_pass_in_python_does_not_change_what_is_shipped(self):
        model = tf.Module()
        model.scale = tf.Variable(3.0)
        serve = tf.function(lambda x: x * model.scale, input_signature=[tf.TensorSpec([2])])
        tf.saved_model.save(model, str(self.scratch / "trained"), serve)
        for name, more in (("plain", []), ("watched", [lambda _: None])):
            passes = ["--optimize-for-inference", *more]
            holm.transform(self.scratch / "trained", passes, output=self.scratch / name)
        plain, watched = (self.scratch / name / "saved_model.pb" for name in ("plain", "watched"))
        self.assertEqual(plain.read_bytes(), watched.read_bytes())

    def test_reads_the_bytecode_that_it_writes(self):
        text = holm.load(holm.PREFIX / "share/doc/holm/dense.pb").to_text(locations=True)
        path = self.scratch / "dense.mlirbc"
        tf.mlir.experimental.write_bytecode(str(path), text)
        self.assertEqual(holm.load(path).to_text(), holm.load(text).to_text())


if __name__ == "__main__":
    unittest.main()
