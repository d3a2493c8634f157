# RUN: PYTHONPATH=%S python3 -B %s
"""Each kind of model can be written in each format, or is refused with a reason."""

import itertools
import os
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from models import GRAPH, SAVED_MODEL, TEXT, ToolTest, models, read, write

EXAMPLES = sorted(str(path) for path in Path.cwd().glob("testdata/**/*.mlir"))
VIEWS = [".mlir", ".mlir.gz", ".dot", ".svg"]
MODELS = [".pb", ".pbtxt", ".tflite", "/"]

LIST = b'attr { key: "lengths" value { list { i: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] } } }\n'
ARRAYS = b"""func.func @main() {
  "tf.A"() {a = [1, 2, 3, 4, 5, 6, 7, 8, 9], b = [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]} : () -> ()
  "tf.B"() {c = dense<["a", "b", "c", "d", "e", "f", "g", "h", "i"]> : tensor<9x!tf_type.string>,
            d = array<i64: 1, 2, 3, 4, 5, 6, 7, 8, 9>} : () -> ()
  return
}
"""


def with_list(graph):
    return graph.replace(b'op: "Placeholder"\n', b'op: "Placeholder"\n' + LIST)


class FormatTest(ToolTest):
    def inputs(self):
        """From each input to the model formats that it must reach."""
        self.assertGreater(len(EXAMPLES), 1)
        graph = write("graph.pbtxt", with_list(GRAPH))
        self.opt(graph, "-o", "graph.pb")
        write("saved/saved_model.pbtxt", with_list(SAVED_MODEL))
        return dict.fromkeys([*EXAMPLES, write("arrays.mlir", ARRAYS)], ()) | {
            graph: [".pb", ".pbtxt"],
            "graph.pb": [".pb", ".pbtxt"],
            "saved": [".pb", ".pbtxt", "/"],
            write("lite.mlir", TEXT): [".tflite"],
            write("lite.tflite", models()[".tflite"]): [".tflite"],
        }

    def test_every_format_from_every_kind(self):
        cases = itertools.product(self.inputs().items(), VIEWS + MODELS)
        for number, ((source, reached), suffix) in enumerate(cases):
            with self.subTest(source=source, suffix=suffix):
                output = f"out{number}{suffix}"
                result = subprocess.run(["holm-opt", source, "-o", output], capture_output=True)
                if result.returncode and suffix not in [*VIEWS, *reached]:
                    self.assertEqual(result.returncode, 1)
                    self.assertIn(b"error: ", result.stderr)
                    self.assertNotIn(b"crashed", result.stderr)
                    self.assertFalse(os.path.exists(output))
                else:
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.check_opens(output)

    def check_opens(self, output):
        if output.endswith(".svg"):
            self.assertIn("func.func", "".join(ElementTree.parse(output).getroot().itertext()))
        elif output.endswith(".dot"):
            self.assertIn(b"func.func", subprocess.check_output(["dot", "-Tcanon", output]))
        else:
            self.assertIn(b"func.func", self.opt(output))

    def test_a_long_array_is_cut_short(self):
        self.opt("-o", "a.dot", input=ARRAYS)
        self.assertIn("a = [1, 2, 3, 4, 5, 6, 7, 8, …]", read("a.dot").decode())


unittest.main()
