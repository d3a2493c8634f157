# RUN: python3 -B %s
"""Whatever names a part of a model keeps it alive and true, through any pass."""

import os
import random
import struct
import sys
import unittest

sys.path.insert(0, os.path.dirname(__file__))
from flatbuffer import BUILTINS, decode, meaning
from model_builder import TO_MODEL, Model, options, run

CLEAN = ("--canonicalize", "--cse", "--symbol-dce")
EDGES, PLAN = b"model_control_dependencies", b"OfflineMemoryAllocation"


def field(number, data):
    """A short field of a protocol buffer."""
    return bytes([number << 3 | 2, len(data)]) + data


def flex_options(name, node=b""):
    """A FlexBuffer vector of two short strings."""
    data = bytes([len(name)]) + name + bytes([0, len(node)]) + node + b"\0\2"
    return data + bytes([len(data) - 1, len(data) - len(name) - 2, 20, 20, 4, 40, 1])


def dispatch_options(offset, size):
    """A FlexBuffer map of two 32-bit integers."""
    keys = b"bytecode_offset\0bytecode_size\0" + bytes([2, 31, 16, 0, 0, 0])
    return keys + struct.pack("<5I", 5, 1, 2, offset, size) + bytes([10, 10, 10, 38, 1])


def add_flex(model, name, inputs, node=b""):
    code = {"custom_code": b"Flex" + name}
    return model.operator("CUSTOM", inputs, code=code, custom_options=flex_options(name, node))


def operators(root):
    """The name, inputs and outputs of each operator of subgraph 0."""
    codes = root["operator_codes"]
    return [
        (
            BUILTINS[codes[op.get("opcode_index", 0)].get("builtin_code", 0)],
            op.get("inputs", []),
            op.get("outputs", []),
        )
        for op in root["subgraphs"][0].get("operators", ())
    ]


def metadata(root):
    buffers = root["buffers"]
    return {e["name"]: buffers[e["buffer"]].get("data") for e in root.get("metadata", ())}


def plan(*offsets):
    return struct.pack(f"<{3 + len(offsets)}i", 1, 0, len(offsets), *offsets)


class Case(unittest.TestCase):
    def through(self, data, *flags):
        result = run(data, *flags, TO_MODEL)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(run(run(data, *flags).stdout, TO_MODEL).stdout, result.stdout)
        return result.stdout

    def after(self, model, *flags):
        return decode(self.through(model.bytes(), *flags))

    def refuses(self, data, flags, message):
        result = run(data, *flags, TO_MODEL)
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        self.assertIn(message, result.stderr)


class Indices(Case):
    def wasteful(self):
        model = Model()
        model.root["buffers"].append({})
        model.operator("SIN", [model.tensor(data=b"not used")])
        model.graph["outputs"] = model.operator("COS", [model.tensor(data=b"the used")])
        return model

    def test_tensors_and_buffers_stay_where_they_were(self):
        root = self.after(self.wasteful(), *CLEAN)
        self.assertEqual(operators(root), [("COS", [3], [4])])
        self.assertEqual(root["buffers"], [{}, {}, {}, {"data": b"the used"}])
        self.assertEqual(len(root["subgraphs"]), 1)

    def test_what_unknown_metadata_or_options_may_name_stays(self):
        noted, custom = self.wasteful(), self.wasteful()
        noted.note(b"mine", b"\2")
        custom.operator("CUSTOM", [], code={"custom_code": b"Mine"}, custom_options=b"\2")
        for model in (noted, custom):
            root = self.after(model, *CLEAN)
            self.assertEqual(root["buffers"][2], {"data": b"not used"})
            self.assertEqual(len(root["subgraphs"]), 2)
            self.assertNotIn("SIN", [name for name, _, _ in operators(root)])

    def test_what_a_signature_or_a_quantization_names_stays(self):
        model = Model()
        first, inner = (model.operator("SIN", [0])[0] for _ in range(2))
        scales = model.tensor(data=b"12345678")
        model.operator("COS", [scales])
        blocks = {"scales": scales, "zero_points": -1}
        blocks = options("BlockwiseQuantization", blocks, "details", "QuantizationDetails")
        model.graph["outputs"] = [first, model.tensor("INT4", b"a", quantization=blocks)]
        model.root["signature_defs"] = [{"outputs": [{"name": b"y", "tensor_index": inner}]}]
        root = self.after(model, *CLEAN)
        self.assertEqual(operators(root), [("SIN", [0], [first]), ("SIN", [0], [inner])])
        self.assertEqual(root["buffers"][1], {"data": b"12345678"})

    def test_a_compressed_constant_is_short(self):
        model = Model()
        model.graph["outputs"] = model.operator("SIN", [model.tensor(data=b"\1")])
        model.note(b"COMPRESSION_METADATA", b"tables")
        self.assertEqual(meaning(self.through(model.bytes())), meaning(model.bytes()))

    def test_a_flex_operator_keeps_what_it_calls(self):
        model = Model()
        echo = model.root["subgraphs"].pop()
        names = [b"plain", b"dead", b"listed", b"nested", b"VALIDATION:main"]
        model.root["subgraphs"] += [{**echo, "name": name} for name in names]

        def attr(value):
            return field(1, b"key") + field(2, value)

        plain = field(1, b"plain") + field(2, attr(field(10, field(1, b"nested"))))
        listed = field(1, field(9, field(1, b"listed")))
        node = field(1, b"dead") + field(5, attr(field(10, plain))) + field(5, attr(listed))
        for _ in range(2):
            add_flex(model, b"ReduceDataset", [0], node)
        root = self.after(model, *CLEAN)
        names.remove(b"dead")
        self.assertEqual([graph["name"] for graph in root["subgraphs"][1:]], names)
        self.assertEqual(len(operators(root)), 2)


class InPlace(Case):
    def test_reads_and_writes_of_one_tensor_keep_their_order(self):
        model = Model()
        state = model.tensor(is_variable=True)
        (room,) = model.operator("SIN", [0])
        before = model.operator("NEG", [room])
        model.operator("ADD", [room, state], outputs=[room])
        after = model.operator("NEG", [room])
        model.operator("COS", [room], outputs=[state])
        code = {"custom_code": b"FlexErf"}
        model.operator("CUSTOM", [room], outputs=[0], code=code, custom_options=b"node")
        model.graph["inputs"] = [0, 0]
        model.graph["outputs"] = model.operator("SUB", before + after)
        expected = operators(decode(model.bytes()))
        for flags in ((), CLEAN, ("--order-tflite",)):
            root = self.after(model, *flags)
            self.assertEqual(sorted(operators(root)), sorted(expected))
            shared = [op for op in operators(root) if op[0] != "SUB"]
            self.assertEqual(shared, expected[:-1])
            self.assertEqual(root["subgraphs"][0]["inputs"], [0, 0])


class ControlEdges(Case):
    def with_edge(self, second_input):
        """FlexErf, SIN and FlexAtan, with an edge between the last two."""
        model = Model()
        model.operator("SIN", add_flex(model, b"Erf", [0]))
        add_flex(model, b"Atan", [second_input])
        model.note(EDGES, b"\1\2\1\2\4\0")
        return model

    def test_they_go_from_a_model_with_flex_operators(self):
        self.assertNotIn(EDGES, metadata(self.after(self.with_edge(2))))

    def test_they_stay_if_the_file_needed_them(self):
        self.assertEqual(metadata(self.after(self.with_edge(0)))[EDGES], b"\1\2\1\2\4\0")

    def test_pinning_writes_them_only_without_flex_operators(self):
        model = Model()
        for _ in range(2):
            model.operator("RNN", [0])
        self.assertIn(EDGES, metadata(self.after(model, "--tfl-pin-ops-with-side-effects")))
        add_flex(model, b"PrintV2", [0])
        self.assertNotIn(EDGES, metadata(self.after(model, "--tfl-pin-ops-with-side-effects")))

    def test_a_newer_version_stays_while_it_is_true(self):
        model = Model()
        model.operator("SIN", [0])
        model.note(EDGES, b"\2newer")
        self.assertEqual(metadata(self.after(model))[EDGES], b"\2newer")
        self.refuses(model.bytes(), CLEAN, b"a version that Holm cannot update")


def lifetimes(root):
    spans = {0: [-1, -1]}
    steps = [inputs + outputs for _, inputs, outputs in operators(root)]
    for moment, tensors in enumerate([*steps, root["subgraphs"][0]["outputs"]]):
        for tensor in tensors:
            spans.setdefault(tensor, [moment, moment])[1] = moment
    return spans


def clash(spans, offsets, a, b):
    together = spans[a][0] <= spans[b][1] and spans[b][0] <= spans[a][1]
    return together and min(offsets[a], offsets[b]) >= 0 and abs(offsets[a] - offsets[b]) < 8


class MemoryPlans(Case):
    def test_an_unchanged_model_keeps_its_plan_even_if_tensors_overlap(self):
        model = Model()
        model.graph["outputs"] = model.operator("SIN", [0])
        model.note(PLAN, plan(0, 0, 16))
        self.assertEqual(metadata(self.after(model, "--cse"))[PLAN], plan(0, 0, 16))

    def test_a_custom_operator_keeps_its_offsets(self):
        model = Model()
        model.root["subgraphs"].pop()
        model.operator("SIN", [0])
        model.graph["outputs"] = model.operator("CUSTOM", [0], code={"custom_code": b"Chip"})
        model.note(PLAN, plan(0, 16, 4))
        self.refuses(model.bytes(), CLEAN, PLAN + b" no longer holds")

    def test_random_plans_stay_safe(self):
        num_kept = num_moved = 0
        for seed in range(20):
            model, rng = Model(), random.Random(seed)
            for count in range(1, 25):
                model.operator(rng.choice(["SIN", "COS"]), [rng.randrange(count) // 2])
            model.graph["outputs"] = model.operator("ADD_N", rng.sample(range(25), 12))
            spans, offsets = lifetimes(decode(model.bytes())), []
            for new in spans:
                offsets.append(0)
                while any(clash(spans, offsets, old, new) for old in range(new)):
                    offsets[new] += 4
            model.note(PLAN, plan(*offsets, -1))

            root = self.after(model, *CLEAN)
            words = metadata(root)[PLAN]
            count = len(root["subgraphs"][0]["tensors"])
            placed, spans = struct.unpack(f"<{count}i", words[12:]), lifetimes(root)
            self.assertEqual(words, plan(*placed))
            for a in spans:
                self.assertFalse(any(clash(spans, placed, a, b) for b in spans if b != a))
                self.assertIn(placed[a], (offsets[a], -1))
                num_kept += placed[a] >= 0
                num_moved += placed[a] < 0
        self.assertGreater(num_kept, num_moved)
        self.assertGreater(num_moved, 0)


class AppendedCode(Case):
    CODE = b"\0\0compiled"

    def tightly_packed(self, name):
        """A file in which the code directly follows the model, and the offset of that."""
        model = Model()
        first = dispatch_options(0, 0)
        model.operator("CUSTOM", [0], code={"custom_code": name}, custom_options=first)
        model.root["description"] = b"short"
        data = self.through(model.bytes())
        data += bytes(-len(data) % 16)
        final = dispatch_options(len(data), len(self.CODE))
        return data.replace(first, final) + self.CODE, len(data)

    def grown(self, data):
        return run(data).stdout.replace(b'"short"', b'"' + b"long" * 99 + b'"')

    def test_it_stays_where_it_was(self):
        for name in (b"DISPATCH_OP", b"Chip"):
            data, _ = self.tightly_packed(name)
            self.assertEqual(self.through(data), data)

    def test_a_dispatch_operator_follows_it(self):
        data, offset = self.tightly_packed(b"DISPATCH_OP")
        result = self.through(self.grown(data))
        self.assertEqual(result[offset + 4096 :], self.CODE)
        self.assertIn(dispatch_options(offset + 4096, len(self.CODE)), result)

    def test_it_is_not_moved_from_under_an_unknown_operator(self):
        data, _ = self.tightly_packed(b"Chip")
        self.refuses(self.grown(data), (), b"would have to move")

    def test_it_must_be_in_the_file(self):
        data, _ = self.tightly_packed(b"DISPATCH_OP")
        self.refuses(data[:-1], (), b"but the file ends at")


unittest.main()
