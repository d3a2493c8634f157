"""The Python package, as a release has it, without TensorFlow."""

# RUN: mkdir %t && tar -xzf holm-[0-9]*.tar.gz -C %t --strip-components=1
# RUN: PYTHONPATH=%t/lib/holm/python /usr/bin/python3 -B %s

import copy
import gc
import gzip
import importlib.util
import os
import random
import sys
import tempfile
import threading
import unittest
import warnings
from contextlib import suppress
from pathlib import Path

import holm

LOOP = Path("testdata/examples/loop.mlir").absolute()
DENSE = holm.PREFIX / "share/doc/holm/dense.pb"
TWICE = """
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "tf.Tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "tf.AddV2"(%a, %b) {count = 3 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %c : tensor<2xf32>
}
"""
SAVED_MODEL = """meta_graphs {
  meta_info_def { tags: "serve" }
  graph_def { node { name: "idle" op: "NoOp" } }
}
"""


class GraphDef:
    """Stands in for the message of that name."""

    def __init__(self, data):
        self.data = data

    def SerializeToString(self):
        return self.data

    @classmethod
    def FromString(cls, data):
        return cls(data)


def tanh_to_sin(module):
    for op in module.walk("tf.Tanh"):
        op.replace_with(op.create_before("tf.Sin", op.operands, [op.results[0].type]).results)


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.module = holm.load(TWICE)
        self.sum = next(self.module.walk("tf.AddV2"))


class TransformTest(Case):
    def test_gives_the_kind_that_it_took(self):
        self.assertEqual(holm.transform(TWICE, ["--cse"]).count("Tanh"), 1)
        self.assertEqual(holm.transform(TWICE.encode(), "-cse").count(b"Tanh"), 1)
        graph = holm.transform(GraphDef(DENSE.read_bytes()), ["--cse"])
        self.assertEqual(graph.data, holm.transform(DENSE.read_bytes(), ["--cse"]))
        self.assertEqual(holm.load(graph).format, "graphdef")
        self.assertRegex(holm.transform('node { name: "a" op: "NoOp" }'), r'^node {\n  name: "a"')
        self.assertNotIn("tensorflow", sys.modules)

    def test_takes_the_flags_of_holm_opt(self):
        flags = ["--verify-effects=quiet", "--pass-pipeline", "cse", "--mlir-print-op-generic"]
        self.assertRegex(holm.transform(TWICE, flags), r'"tf.AddV2"\(%0, %0\)(.|\n)*"func.return"')
        unknown = '"a.b"() : () -> ()\n'
        self.assertIn("a.b", holm.transform(unknown, ["--allow-unregistered-dialect"]))

    def test_writes_files(self):
        holm.transform(LOOP, ["--prune-loops"], output=self.scratch / "a.mlir.gz")
        self.assertNotIn(b"Tanh", gzip.decompress((self.scratch / "a.mlir.gz").read_bytes()))
        self.assertIn("tf.WhileRegion", holm.load(self.scratch / "a.mlir.gz").to_text())
        holm.transform(LOOP, [tanh_to_sin], output=self.scratch / "b.mlir")
        self.assertIn("tf.Sin", (self.scratch / "b.mlir").read_text())
        holm.load(DENSE).save(self.scratch / "c.pb")
        self.assertEqual((self.scratch / "c.pb").read_bytes(), holm.load(DENSE).to_bytes())

    def test_copies_the_files_of_a_saved_model(self):
        model = self.scratch / "model"
        (model / "assets").mkdir(parents=True)
        (model / "assets/words").write_text("holm")
        (model / "saved_model.pbtxt").write_text(SAVED_MODEL)
        model.chmod(0o700)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.scratch)
        holm.transform("model/", ["--prune-loops"], output="direct/")
        module = holm.load("model")
        os.chdir("/")
        for name in ("saved", "saved", "model"):
            module.save(self.scratch / name)
        for name in ("direct", "saved", "model"):
            self.assertEqual((self.scratch / name / "assets/words").read_text(), "holm")
            self.assertEqual((self.scratch / name).stat().st_mode & 0o077, 0)

    def test_raises_errors(self):
        with self.assertRaisesRegex(holm.HolmError, "^<input>:2:1: error: ") as caught:
            holm.transform("\n???")
        self.assertEqual(caught.exception.diagnostics[0].location, "<input>:2:1")
        for model, output in ((TWICE, None), (LOOP, self.scratch / "out.mlir")):
            with self.assertRaisesRegex(holm.HolmError, "csee"):
                holm.transform(model, ["--csee"], output=output)
            with self.assertRaisesRegex(holm.HolmError, "absent.so"):
                holm.transform(model, plugins=["./absent.so"], output=output)
        self.assertEqual(list(self.scratch.iterdir()), [])
        self.assertRaises(TypeError, holm.transform, LOOP)
        self.assertRaises(TypeError, holm.transform, 3)
        self.assertRaises(ValueError, holm.transform, TWICE, ["cse"])
        self.assertRaises(FileNotFoundError, holm.load, "absent.mlir")
        self.assertRaises(holm.HolmError, holm.load, self.scratch)

    def test_warns_at_the_caller(self):
        path = self.scratch / "in.mlir"
        path.write_text(TWICE + "{-# external_resources: {} #-}")
        for model in (path, path.read_text()):
            with self.assertWarnsRegex(holm.HolmWarning, ":8:.*warning: external") as caught:
                holm.transform(model, output=self.scratch / "out.mlir")
            self.assertEqual(caught.filename, __file__)

    def test_logs_remarks(self):
        with self.assertLogs("holm", "INFO") as logs:
            holm.transform(LOOP.read_text(), ["--prune-loops"])
        self.assertIn("remark: removed", logs.output[0])

    def test_checks_the_flags_for_tensorflow_first(self):
        self.assertRaises(holm.HolmError, holm.tensorflow.enable, ["--csee"])
        self.assertRaises(TypeError, holm.tensorflow.enable, [tanh_to_sin])


class PassTest(Case):
    def test_runs_among_the_others(self):
        text = holm.transform(TWICE, [tanh_to_sin, "--cse", tanh_to_sin, lambda _: None])
        self.assertEqual((text.count("tf.Sin"), text.count("tf.Tanh")), (1, 0))

    def test_is_verified(self):
        def spoil(module):
            next(module.walk("func.return")).erase()

        self.assertRaisesRegex(holm.HolmError, "spoil", self.module.run, [spoil])
        self.assertRaises(holm.StaleHandleError, self.module.to_text)

    def test_raises_its_own_exception(self):
        self.assertRaises(ZeroDivisionError, holm.transform, TWICE, [lambda _: 1 / 0])
        self.assertRaises(RuntimeError, holm.transform, TWICE, [lambda m: m.run(["--cse"])])


class ModuleTest(Case):
    def test_shows_its_structure(self):
        (body,) = self.sum.parent.regions[0]
        self.assertIs(body, self.sum.block)
        self.assertEqual([op.name for op in body.ops][1:], ["tf.Tanh", "tf.AddV2", "func.return"])
        self.assertEqual(self.sum.operands[1].uses, [(self.sum, 1)])
        self.assertIs(body.ops[0].operands[0], body.arguments[0])
        self.assertEqual(self.module.type("tensor<?x4xi8>").shape, (None, 4))
        self.assertEqual(str(self.sum.results[0].type.element), "f32")
        self.assertRegex(str(self.sum), r'^%\w+ = "tf.AddV2"')
        self.assertIn("<svg", self.module._repr_svg_())

    def test_converts_attributes(self):
        attrs = self.sum.attrs
        value = {
            "a": [True, -1, 0.5, "é"],
            "b": self.module.type("i1"),
            "c": self.module.attr("@f"),
        }
        attrs["x"] = value
        self.assertEqual(attrs["x"].value, value)
        attrs["count"] = attrs["count"].value + 1
        self.assertEqual(str(attrs["count"]), "4 : i32")
        self.assertRaises(holm.HolmError, attrs.__setitem__, "count", 2**40)
        del attrs["x"]
        self.assertEqual(list(attrs), ["count"])

    def test_builds_regions(self):
        attrs = {"sym_name": "g", "function_type": self.module.type("(i1) -> i1")}
        func = self.sum.parent.block.create_op("func.func", attrs=attrs, num_regions=1)
        body = func.add_block()
        self.assertRaises(holm.HolmError, self.module.verify)
        self.assertIn('"func.func"', str(self.module))
        body.create_op("func.return", [body.add_argument("i1")])
        self.assertIn("func.func @g(%arg0: i1) -> i1", self.module.to_text())

    def test_refuses_misuse(self):
        tanh, other = self.sum.operands[0].op, holm.load(TWICE)
        self.assertRaises(ValueError, tanh.erase)
        self.assertRaises(ValueError, self.module.op.erase)
        self.assertRaises(ValueError, self.sum.parent.move_before, tanh)
        self.assertRaises(ValueError, tanh.move_after, next(other.walk("tf.Tanh")))
        self.assertRaises(ValueError, tanh.attrs.__setitem__, "t", other.type("i1"))
        self.assertRaises(ValueError, tanh.attrs.__setitem__, "", 1)
        self.assertRaises(TypeError, tanh.set_operands, [tanh])
        self.assertRaises(IndexError, tanh.add_block)
        self.assertRaises(holm.HolmError, tanh.create_before, "func.nothing")
        self.assertRaises(TypeError, copy.copy, tanh)
        self.assertRaises(TypeError, holm.Op)

    def test_stale_handles_raise(self):
        tanh, block, attrs = self.sum.operands[0].op, self.sum.block, self.sum.attrs
        result = tanh.results[0]
        tanh.replace_with([self.sum.operands[1]])
        for use in (
            lambda: tanh.name,
            lambda: result.type,
            lambda: self.sum.set_operands([result]),
        ):
            self.assertRaises(holm.StaleHandleError, use)
        self.module.run(["--cse"])
        for use in (lambda: self.sum.name, lambda: block.ops, lambda: attrs["count"]):
            self.assertRaises(holm.StaleHandleError, use)
        self.assertIn("stale", repr(tanh))
        self.assertEqual(self.module.op.name, "builtin.module")

    def test_survives_seeded_edits_on_threads(self):
        def edit(module, ops, values, seed):
            pick = random.Random(seed).choice
            edits = [
                lambda: pick(ops).erase(),
                lambda: pick(ops).move_before(pick(ops)),
                lambda: pick(ops).set_operands([pick(values)]),
                lambda: pick(ops).replace_with([pick(values)]),
                lambda: pick(values).replace_uses(pick(values)),
                lambda: ops.append(pick(ops).create_before("tf.NoOp")),
                lambda: pick(ops).add_block().add_argument("i1"),
                lambda: pick(ops).attrs.clear(),
                lambda: str(pick(ops)),
                lambda: module.to_bytes("dot"),
            ]
            for _ in range(12):
                with suppress(holm.HolmError, holm.StaleHandleError, ValueError, IndexError):
                    pick(edits)()
            finished.append(seed)

        finished = []
        warnings.simplefilter("ignore", holm.HolmWarning)
        for seed in range(0, 400, 2):
            module = holm.load(LOOP if seed % 4 else DENSE)
            ops = list(module.walk())
            parts = (module, ops, [value for op in ops for value in op.results])
            threads = [threading.Thread(target=edit, args=(*parts, seed + i)) for i in range(2)]
            for step in (threading.Thread.start, threading.Thread.join):
                list(map(step, threads))
        self.assertEqual(len(finished), 400)


@unittest.skipUnless(importlib.util.find_spec("numpy"), "NumPy is not installed")
class ConstantTest(Case):
    def test_round_trips(self):
        import numpy as np

        for array in (
            np.arange(6, dtype=">i2").reshape(2, 3).T,
            np.array([True, False]),
            np.full((2, 2), 1.5, np.float16),
            np.array([1j], np.complex64),
            np.uint64(2**63),
            np.zeros((0, 2)),
            np.array([b"a\0", b""], object),
        ):
            self.sum.attrs["x"] = array
            np.testing.assert_array_equal(self.sum.attrs["x"].value, array)
            self.assertEqual(self.sum.attrs["x"].value.dtype.name, array.dtype.name)
        self.assertEqual(self.module.attr("array<i32: 1, 2>").value.tolist(), [1, 2])
        self.assertRaises(ValueError, self.module.attr("dense_resource<a> : tensor<2xi8>").numpy)

    def test_are_views_that_outlive_their_module(self):
        import numpy as np

        attr = holm.load(TWICE).attr("dense<[1, 2, 3]> : tensor<3xi32>")
        array = attr.value
        self.assertTrue(np.shares_memory(array, attr.value))
        self.assertFalse(array.flags.writeable)
        del attr
        gc.collect()
        holm.load(DENSE)
        self.assertEqual(array.tolist(), [1, 2, 3])
        splat = self.module.attr("dense<7> : tensor<1000000x1000000xi8>").value
        self.assertEqual((splat.strides, splat[5, 5]), ((0, 0), 7))


if __name__ == "__main__":
    unittest.main()
