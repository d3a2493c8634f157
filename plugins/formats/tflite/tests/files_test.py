# RUN: python3 -B %s
"""Files that another writer made: nothing in them is lost, and no damage passes."""

import io
import os
import random
import struct
import sys
import tempfile
import unittest
import unittest.mock
import zipfile
from pathlib import Path

sys.path.insert(0, os.path.dirname(__file__))
from flatbuffer import BUILTINS, ENUMS, OPS, TABLES, UNIONS, decode, meaning
from model_builder import TO_MODEL, TYPE, Model, options, run

NOT_OPERATORS = ("CUSTOM", "PLACEHOLDER_FOR_GREATER_OP_CODES")


def unusual_value(field, rng):
    def number():
        if field.get("subgraph"):
            return 1
        if "enum" in field:
            return rng.randrange(len(ENUMS[field["enum"]]["values"]))
        if field["type"] == "bool":
            return not field.get("default")
        return rng.randrange(2, 200) * (0.25 if field["type"] == "f32" else 1)

    if field.get("type") == "string":
        return b'a "\0\xff'
    return [number(), number()] if field.get("vector") else number()


def every_operator():
    model, rng = Model(), random.Random(0)

    def filled(table):
        return {field["name"]: unusual_value(field, rng) for field in TABLES[table]["fields"]}

    for name in BUILTINS:
        if name not in NOT_OPERATORS:
            model.operator(name, [0], code={"version": rng.randrange(1, 9)})
    for op in OPS.values():
        extra = options(op["options"], filled(op["options"])) if "options" in op else {}
        counts = [abs(op[side]) for side in ("operands", "results")]
        model.operator(op["code"], [0] * counts[0], counts[1], **extra)
    for slot, union in (
        ("builtin_options", "BuiltinOptions"),
        ("builtin_options_2", "BuiltinOptions2"),
    ):
        for table in UNIONS[union]["tables"]:
            for name in ("RNN", "ADD"):
                model.operator(name, [0, 0], **options(table, filled(table), slot, union))
    return model


def strings(*items, gap=b""):
    ends = [4 * (len(items) + 2) + len(gap)]
    for item in items:
        ends.append(ends[-1] + len(item))
    return struct.pack(f"<{len(ends) + 1}i", len(items), *ends) + gap + b"".join(items)


def every_tensor():
    model = Model()
    tensor = model.tensor
    rows = {
        "format": 1,
        **options("Int32Vector", {"values": [0, 1]}, "array_segments", "SparseIndexVector"),
    }
    rows |= options("Uint16Vector", {"values": [1]}, "array_indices", "SparseIndexVector")
    sparse = {"traversal_order": [0], "dim_metadata": [rows]}
    scales = tensor("FLOAT16", b"abcd")
    blocks = {"scales": scales, "zero_points": -1, "block_size": 2}
    blocks = options("BlockwiseQuantization", blocks, "details", "QuantizationDetails")
    axes = {"scales": scales, "zero_points": -1, "quantized_dimensions": [0]}
    axes = options("MultiAxisQuantization", axes, "details", "QuantizationDetails")
    custom = options("CustomQuantization", {"custom": b"mine"}, "details", "QuantizationDetails")
    axis = {"scale": [0.5, 0.0], "zero_point": [1, -1], "min": [-1, -2], "max": [1, 2]}
    shared = tensor("INT32", b"12345678")
    state = tensor(is_variable=True)
    uses = [
        *(
            tensor(kind, b"\1" * 2 * size)
            for kind, size in [("UINT64", 8), ("BFLOAT16", 2), ("COMPLEX128", 16)]
        ),
        tensor(data=b"\1\0\xa0\x7f\0\0\0\x80"),  # A signalling NaN, and -0.
        tensor("BOOL", b"\0\1"),
        tensor("BOOL", b"\0\7"),
        tensor("INT4", b"\x9c"),
        tensor("INT4", b"\x9c\xf1", shape=[3], quantization=blocks),
        tensor("INT2", b"\x9c\2", shape=[5], quantization=axes),
        tensor("UINT4", b"\x9c", quantization={"scale": [0.5], "zero_point": [8]}),
        tensor("FLOAT8_E4M3FN", b"\x38\xff"),
        tensor("FLOAT8_E5M2", b"\x7c\1"),
        tensor("INT16", b"abcd and padding"),
        tensor("INT4", b"a and padding"),
        tensor(external_buffer=2**31 + 1),
        tensor("STRING", strings(b"a", b"\0")),
        tensor("STRING", strings(b"a", b"", gap=b"????")),
        tensor(
            "VARIANT", b"opaque", variant_tensors=[{"shape": [-1, 3], "type": 2, "has_rank": True}]
        ),
        tensor("INT8", b"ab", quantization=axis),
        tensor("INT8", b"ab", quantization=custom),
        tensor(
            "INT8", b"ab", quantization={"scale": [-1], "zero_point": [0], "quantized_dimension": 3}
        ),
        tensor("INT64", b"12345678" * 2, quantization={"scale": [0.5], "zero_point": [0]}),
        tensor("INT8", is_variable=True, quantization={"scale": [0.5], "zero_point": [3]}),
        tensor(data=b"1234", sparsity=sparse),
        tensor(shape=[0]),
        tensor(name=b"scratch"),
        tensor(buffer=model.graph["tensors"][shared]["buffer"]),
        shared,
        state,
        -1,
    ]
    model.operator(
        "CUSTOM",
        uses,
        code={"custom_code": b"Mine"},
        custom_options=b"\0\1",
        mutating_variable_inputs=[True],
    )
    dynamic = tensor(
        shape=[7, 2], shape_signature=[-1, 2], quantization={"min": [0], "max": [6]}, name=b""
    )
    model.operator(
        "SVDF",
        [0, 0, 0, -1, state],
        outputs=[dynamic],
        intermediates=[tensor("INT16")],
        debug_metadata_index=4,
    )
    model.operator("RESHAPE", [dynamic], **options("ReshapeOptions", {"new_shape": [-1]}))
    model.operator("TRANSPOSE_CONV", [0, 0, 0, -1])
    model.operator(
        "IF", [0, 0], **options("IfOptions", {"then_subgraph_index": 1, "else_subgraph_index": 1})
    )
    model.operator(
        "WHILE",
        [0],
        **options("WhileOptions", {"cond_subgraph_index": 1, "body_subgraph_index": 1}),
    )
    model.graph["outputs"] = [dynamic, dynamic, 0, shared]
    model.note(b"twice", b"one")
    model.note(b"model_control_dependencies", b"\1\2\2\0\4\2\4\0")
    model.note(b"twice", b"two")
    model.buffer(b"unused")
    model.root["buffers"][0] = {"data": b"not empty"}
    model.root["external_buffer_groups"] = [{"name": b"weights.bin"}]
    model.root["external_buffers"] = [{"id": 2**31 + 1, "offset": 2**40, "length": 8}]
    model.root["metadata_buffer"] = [model.buffer(b"unnamed")]
    ends = [{"name": b"z", "tensor_index": dynamic}, {"name": b"a", "tensor_index": state}]
    model.root["signature_defs"] = [
        {"signature_key": b"b", "subgraph_index": 1, "deprecated_tag": b"serve"},
        {"signature_key": b"a", "outputs": ends},
    ]
    return model


def with_weights(data):
    model = Model()
    model.graph["outputs"] = model.operator(
        "ADD", [0, model.tensor("INT8", data, shape=[len(data)])]
    )
    return model


def with_offsets(data):
    model = with_weights(data)
    buffer = model.root["buffers"][1] = {"offset": 0, "size": len(data)}
    buffer["offset"] = len(model.bytes())
    return model.bytes() + data


def with_archive(data):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(zipfile.ZipInfo("labels.txt"), "cat\ndog\n")
        archive.writestr(zipfile.ZipInfo("more.txt"), "bird\n" * 500)
    return file.getvalue()


class Lossless(unittest.TestCase):
    def through(self, data, *flags):
        result = run(data, *flags)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def round_trip(self, data):
        direct = self.through(data, TO_MODEL)
        self.assertEqual(meaning(direct), meaning(data))
        self.assertEqual(self.through(self.through(data), TO_MODEL), direct)
        self.assertEqual(self.through(direct, TO_MODEL), direct)
        return direct

    def test_every_operator_and_table_of_options(self):
        self.round_trip(every_operator().bytes())

    def test_every_kind_of_tensor_and_metadata(self):
        self.round_trip(every_tensor().bytes())

    def test_translations_lose_nothing_either(self):
        data = with_archive(every_tensor().bytes())
        text = run(data, "--tflite-flatbuffer-to-mlir", tool="holm-translate").stdout
        back = run(text, "--mlir-to-tflite-flatbuffer", tool="holm-translate").stdout
        self.assertEqual(back, self.round_trip(data))

    def test_a_list_of_no_control_edges_stays(self):
        model = with_weights(b"ab")
        model.note(b"model_control_dependencies", b"\1\2\0\0")
        self.round_trip(model.bytes())

    def test_large_weights_and_options_from_a_mapped_file(self):
        weights = random.Random(1).randbytes(200_001)
        model = with_weights(weights)
        model.operator("CUSTOM", [], code={"custom_code": b"Chip"}, custom_options=weights[::2])
        expected = self.round_trip(model.bytes())
        self.assertEqual(expected.index(weights) % 16, 0)
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "in-place.tflite")
            path.write_bytes(model.bytes())
            self.through(b"", path, "-o", path)
            self.assertEqual(path.read_bytes(), expected)

    def test_offsets_stay_offsets(self):
        result = decode(self.round_trip(with_offsets(b"weights" * 100)))
        self.assertEqual(result["buffers"][1].keys(), {"offset", "size"})

    def test_the_directory_of_an_archive_follows_it(self):
        for limit in (zipfile.ZIP64_LIMIT, 100):
            with self.subTest(limit), unittest.mock.patch("zipfile.ZIP64_LIMIT", limit):
                result = self.round_trip(with_archive(with_offsets(b"weights")))
                with zipfile.ZipFile(io.BytesIO(result)) as archive:
                    self.assertEqual(archive.read("labels.txt"), b"cat\ndog\n")
                    # Python would also accept positions that are all off by the same.
                    self.assertEqual(result, with_archive(result[: result.index(b"PK\3\4")]))

    def test_other_bytes_at_the_end_stay(self):
        data = with_weights(b"ab").bytes()
        self.assertEqual(self.round_trip(data + b"signed")[len(data) :], b"signed")

    def test_elided_weights_are_refused(self):
        for data in (with_weights(b"abc").bytes(), with_archive(Model().bytes())):
            result = run(self.through(data, "--mlir-elide-elementsattrs-if-larger=2"), TO_MODEL)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertIn(b"elided", result.stderr)


class BadFiles(unittest.TestCase):
    def refuses(self, data, message):
        result = run(data, "--input-format=tflite")
        self.assertEqual((result.returncode, result.stdout), (1, b""), message)
        self.assertIn(message, result.stderr.decode())

    def test_each_inconsistency_is_named(self):
        graph = ("subgraphs", 0)
        op, weights = (*graph, "operators", 0), (*graph, "tensors", 1)
        loop = options("WhileOptions", {"body_subgraph_index": 2})
        cases = [
            ((), {"version": 4}, "expected schema version 3, not 4"),
            ((), {"subgraphs": []}, "has no subgraph"),
            (
                (),
                {"signature_defs": [{"inputs": [{"tensor_index": 9}]}]},
                "signature 0 refers to tensor 9",
            ),
            ((), {"metadata": [{"buffer": 2}]}, "metadata entry 0 refers to buffer 2"),
            (("operator_codes", 0), {"builtin_code": 210}, "builtin_code is BuiltinOperator 210"),
            (
                ("operator_codes", 0),
                {"builtin_code": 2, "deprecated_builtin_code": 1},
                "names no one operator",
            ),
            (("buffers", 1), {"data": b"a"}, "has 1 bytes, which do not make a tensor<2xi8>"),
            (("buffers", 1), {"data": b""}, "is used, but it has no data"),
            (("buffers", 1), {"data": b"", "offset": 2**64 - 1, "size": 2}, "but the file ends at"),
            (("buffers", 1), {"data": b"", "offset": 16, "size": 2}, "inside the flatbuffer"),
            (weights, {"newer": 1}, "model.subgraphs[0].tensors[1] has field 11 of Tensor"),
            (weights, {"type": 23}, "type is TensorType 23"),
            (weights, {"type": TYPE["STRING"]}, "do not make a tensor<2x!tf_type.string>"),
            (weights, {"shape": [-2]}, "tensor 1 of subgraph 0 has a dimension of -2"),
            (weights, {"shape": [2**31 - 1] * 3}, "needs a size"),
            (weights, {"shape_signature": [1, 1]}, "1 dimensions, but 2 in its signature"),
            (graph, {"outputs": [-1]}, "subgraph 0 refers to tensor -1"),
            (
                op,
                {"inputs": [0, 3]},
                "operator 0 of subgraph 0 refers to tensor 3, but there are only 3",
            ),
            (op, {"inputs": [0, 2]}, "is used before the operator that gives it"),
            (op, {"opcode_index": 1}, "refers to operator code 1"),
            (op, {"builtin_options_type": 200}, "is BuiltinOptions 200"),
            (op, loop, "refers to subgraph 2"),
        ]
        for path, change, message in cases:
            model = with_weights(b"ab")
            record = model.root
            for step in path:
                record = record[step]
            record.update(change)
            self.refuses(model.bytes(), message)

    def test_control_edges(self):
        for edges, message in [
            (b"\0\2\0\0", "have version 0"),
            (b"\1\1\0", "are for 1 subgraphs, but there are 2"),
            (b"\1\2\1\2\0\0", "leads from 1 to 0"),
            (b"\1\2\1\2\2\0", "leads from 1 to 1"),
            (b"\1\2\1\0\4\0", "leads from 0 to 2"),
            (b"\1\2\1\1\2\0", "leads from -1 to 1"),
            (b"\1\2\xff\xff\xff\xff\x0f\0", "are truncated"),
            (b"\1\2\0\0\0", "followed by 1 more"),
        ]:
            model = with_weights(b"ab")
            model.operator("NEG", [0])
            model.note(b"model_control_dependencies", edges)
            self.refuses(model.bytes(), message)

    def test_a_call_must_fit_its_subgraph(self):
        model = Model()
        model.operator("IF", [0], **options("IfOptions", {"then_subgraph_index": 1}))
        self.refuses(model.bytes(), "needs subgraph 1 to have 0 inputs and 1 outputs")

    def test_truncations(self):
        model = with_offsets(b"weights")
        data = with_archive(model)
        for size in [*range(0, len(data), 37), len(model) - 1, len(data) - 1]:
            if size != len(model):
                self.refuses(data[:size], "error: ")

    def test_mutations_are_refused_or_kept(self):
        data, rng = run(every_tensor().bytes(), TO_MODEL).stdout, random.Random(2)
        num_refused = 0
        for _ in range(200):
            mutant = bytearray(data)
            mutant[rng.randrange(8, len(data))] = rng.choice([0, 1, 4, 0x7F, 0xFF])
            result = run(mutant, TO_MODEL)
            self.assertIn(result.returncode, (0, 1))
            flags = ["--tflite-flatbuffer-to-mlir", "--tensorflow-text"]
            self.assertIn(run(mutant, *flags, tool="holm-translate").returncode, (0, 1))
            if result.returncode:
                self.assertRegex(result.stderr, b"^<stdin>: error: ")
                num_refused += 1
            else:
                self.assertEqual(run(run(mutant).stdout, TO_MODEL).stdout, result.stdout)
        self.assertIn(num_refused, range(20, 180))


unittest.main()
