# RUN: PYTHONPATH=%S python3 -B %s
"""holm-reduce keeps a failure, and little else."""

import os
import re
import subprocess
import unittest

from models import ToolTest, read, write

T = "tensor<2xf32>"


def chain(count, bad):
    lines = [f"func.func @main(%v0: {T}, %w: {T}) -> {T} {{"]
    for i in range(count):
        op, attrs = ("Sub", '{_mistakes = "commute-sub"}') if i == bad else ("AddV2", "")
        lines.append(f'%v{i + 1} = "tf.{op}"(%v{i}, %w) {attrs} : ({T}, {T}) -> {T}')
    spare = f"func.func @spare(%x: {T}) -> {T} {{ return %x : {T} }}"
    return "\n".join([*lines, f"return %v{count} : {T}", "}", spare]).encode()


class ReduceTest(ToolTest):
    def setUp(self):
        super().setUp()
        write("in.mlir", chain(300, 111))
        os.mkdir("scratch")
        self.environment = {**os.environ, "TMPDIR": os.path.abspath("scratch")}

    def reduce(self, *arguments):
        command = ["holm-reduce", *arguments]
        done = subprocess.run(command, capture_output=True, env=self.environment)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(os.listdir("scratch"), [])
        return done.stdout

    def ops(self, path):
        return re.findall(r'"tf\.(\w+)"\(', self.opt(path).decode())

    def test_a_command(self):
        for test in ["grep -q Sub", "! grep -q Sub"]:
            self.reduce("in.mlir", f"--test={test}", "-o", "small.mlir")
            self.assertEqual(self.ops("small.mlir"), ["Sub"])
            self.assertNotIn(b"spare", read("small.mlir"))

    def test_a_failed_verification(self):
        flags = ["--miscompile=mistake=commute-sub", "--verify-results"]
        write("small.mlir", self.reduce("in.mlir", *flags))
        self.assertEqual(self.ops("small.mlir"), ["Sub"])
        self.refuse("changed a result", "holm-opt", "small.mlir", *flags)

    def test_a_model_stays_one(self):
        write("one.mlir", chain(300, 111).rpartition(b"\n")[0])
        self.opt("one.mlir", "-o", "in.pb")
        self.reduce("in.pb", "--test=grep -q commute", "-o", "small.pb")
        self.assertEqual([op for op in self.ops("small.pb") if op != "Placeholder"], ["Sub"])

    def test_symbols_in_odd_places(self):
        named = chain(3, 1).replace(b"_mistakes", b'sym_name = "s", _mistakes')
        scope = b'"a.scope"() ({func.func @f() {return}\n"a.end"() : () -> ()}) : () -> ()\n'
        write("odd.mlir", scope + named)
        small = self.reduce("odd.mlir", "--allow-unregistered-dialect", "--test=grep -q Sub")
        self.assertEqual(re.findall(rb'"\w+\.(\w+)"\(', small), [b"Sub"])
        small = self.reduce("odd.mlir", "--allow-unregistered-dialect", "--test=grep -q @f")
        self.assertNotIn(b"Sub", small)

    def test_nothing_to_keep(self):
        self.refuse("does not fail on it", "holm-reduce", "in.mlir", "--cse")
        self.refuse("also on an empty module", "holm-reduce", "in.mlir", "--test=false")
        self.refuse("unknown flag.*empty module", "holm-reduce", "in.mlir", "--csee")
        self.refuse("s.onnx: error", "holm-reduce", "in.mlir", "--test=grep -q Sub", "-o", "s.onnx")
        self.refuse("either --test, or flags", "holm-reduce", "in.mlir", status=2)


if __name__ == "__main__":
    unittest.main()
