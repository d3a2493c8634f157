# RUN: PYTHONPATH=%S python3 -B %s
"""What is within the limits works, and what is past them is refused, in 1 GB and 10 s."""

import gzip
import re
import resource
import subprocess
import unittest

import shapes
from models import HAS_SANITIZER, ToolTest, write
from shapes import T, lines

BILLION = 10**9
PASSES = re.findall(rb"^--\S+", subprocess.check_output(["holm-opt", "--list-passes"]), re.M)


def cap():
    """Also keeps a run that is not refused from filling the disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 28, 1 << 28))
    if not HAS_SANITIZER:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def constants(value, *types):
    ops = lines(
        f'%{i} = "tfl.pseudo_const"() {{value = {value} : {type}}} : () -> {type}'
        for i, type in enumerate(types)
    )
    return shapes.function(ops, result="%x")


def replicate(count, name="@main"):
    op = f'tf_device.replicate {{n = {count} : i32}} {{\n"tf.A"() : () -> ()\ntf_device.return\n}}'
    node = f"%c = tf_executor.island {{\n{op}\ntf_executor.yield\n}}"
    return shapes.graph(node, ["%x", "%c"]).replace("@main", name)


def filled_node(count):
    return f"""node {{ name: "a" op: "Const" attr {{ key: "dtype" value {{ type: DT_FLOAT }} }}
      attr {{ key: "value" value {{ tensor {{ dtype: DT_FLOAT
        tensor_shape {{ dim {{ size: {count} }} }} float_val: 1 float_val: 2 }} }} }} }}"""


class LimitTest(ToolTest):
    def accepts(self, text, *flags):
        return self.opt(*flags, input=text.encode(), preexec_fn=cap)

    def refuses(self, message, text, *flags, tool="holm-opt"):
        self.refuse(message, tool, *flags, input=text.encode(), preexec_fn=cap)

    def test_nested_regions(self):
        def nest(depth):
            return (
                "module {\n" + '"tf.A"() ({\n' * (depth - 1) + "}) : () -> ()\n" * (depth - 1) + "}"
            )

        printed = self.accepts(nest(4096))
        self.assertEqual(self.opt(input=printed, preexec_fn=cap), printed)
        self.refuses("counting the module", nest(4097)[len("module {") : -1])
        for depth in [4097, 100000]:
            self.refuses("<stdin>:4097:.* at most 4096 deep", nest(depth))

    def test_nested_attributes_and_types(self):
        for start, end in [("[", "]"), ("tuple<", ">"), ("{a = ", "}")]:

            def nest(depth, start=start, end=end):
                return f"module attributes {{a.b = {start * depth}i1{end * depth}}} {{}}"

            self.assertIn(start.encode() * 1000, self.accepts(nest(1000)))
            self.refuses("at most 1024 deep", nest(100000))
        self.refuses(
            "too deep", "node {" + "attr { value { func {" * 1000, "--input-format=graphdef"
        )

    def test_aliases_that_double(self):
        text = "#a0 = 1\n" + lines(f"#a{i + 1} = [#a{i}, #a{i}]" for i in range(60))
        self.refuses("aliases expand", text)

    def test_many_uses_of_a_large_alias(self):
        text = "#a0 = 1\n" + lines(f"#a{i + 1} = [#a{i}, #a{i}]" for i in range(15))
        use = '"tf.A"() {a = #a15} : () -> ()\n'
        self.assertEqual(self.accepts(text + use * 3).count(b"1"), 3 << 15)
        self.refuses("aliases expand", text + use * 10000)

    def test_a_gzip_bomb(self):
        bomb = write("bomb.gz", gzip.compress(b" " * (1 << 22)) * 2500)
        self.refuses("expands far more than models do", "", bomb)
        small = write("small.gz", gzip.compress(b" " * (1 << 22)) * 4)
        self.assertEqual(self.accepts("", small), b"module {\n}\n\n")

    def test_no_pass_pays_for_what_is_only_declared(self):
        huge = "tensor<1000000x1000000xf32>"
        metadata = shapes.clusters(1, 1)
        metadata[0] = metadata[0]._replace(
            attrs=f"{shapes.TPU.format(0)}, num_replicas = {BILLION}"
        )
        texts = [
            constants("dense<1.0>", huge, huge),
            constants("dense<1.0>", huge).replace("tfl.pseudo_const", "tf.Const"),
            replicate(BILLION),
            shapes.in_function(metadata),
        ]
        self.assertGreater(len(PASSES), 30)
        for flag in PASSES:
            with self.subTest(flag):
                result = subprocess.run(
                    ["holm-opt", flag, "--split-input-file"],
                    input="\n// -----\n".join(texts).encode(),
                    capture_output=True,
                    preexec_fn=cap,
                )
                self.assertIn(result.returncode, [0, 1])
                self.assertNotIn(b"out of memory", result.stderr)
                self.assertLess(len(result.stdout), 10000)

    def test_replicas(self):
        flag = "--tf-replicate-to-island"
        self.assertEqual(self.accepts(replicate(2048), flag).count(b'"tf.A"'), 2048)
        self.refuses("at most 1048576 can be expanded", replicate(BILLION), flag)
        many = lines(replicate(100000, f"@f{i}") for i in range(200))
        self.refuses("is too large to expand", many, flag)
        self.refuses("has too many results", shapes.in_replicate(shapes.chain(1), BILLION))

    def test_counted_results(self):
        index = '%i:2 = tf_executor.island wraps "tf.A"() : () -> tensor<i32>\n'
        switch = f"tf_executor._SwitchN %x, %i#0 of {BILLION} : {T}"
        self.refuses("has too many results", shapes.graph(index + switch, ["%x"]))

    def test_constants_that_a_tflite_model_spells_out(self):
        for value, types in [
            ("dense<1.0>", ["tensor<1000000x1000000xf32>"]),
            ("dense<1.0>", [f"tensor<{BILLION}xf32>"]),
            ("dense<1>", [f"tensor<{BILLION + i}xi8>" for i in range(100)]),
            ("dense<1>", [f"tensor<{2 * BILLION}xi4>"]),
            ('dense<"a">', ["tensor<200000000x!tf_type.string>"]),
        ]:
            text = constants(value, *types)
            self.refuses("too large", text, "-o", "out.tflite")
            self.refuses(
                "too large", text, "--mlir-to-tflite-flatbuffer", "-o=out", tool="holm-translate"
            )

    def test_tensors_that_a_graph_fills(self):
        flag = "--input-format=graphdef"
        self.assertIn(b"tensor<1000xf32>", self.accepts(filled_node(1000), flag))
        exact = ["--graphdef-to-mlir", "--tensorflow-text"]
        for count in [2 * 10**8, 10**12]:
            graph = filled_node(count)
            self.assertLess(len(self.accepts(graph, flag, "--output-format=graphdef")), 1000)
            self.refuses("too large to fill", graph, *exact, tool="holm-translate")
        splat = filled_node(10**12).replace("float_val: 2", "")
        self.assertLess(len(self.accepts(splat, flag, "--output-format=graphdef")), 1000)

    def test_a_huge_file_of_the_wrong_kind(self):
        with open("zeros.mlir", "wb") as file:
            file.truncate(1 << 29)
        self.refuses("this file is binary", "", "zeros.mlir")


unittest.main()
