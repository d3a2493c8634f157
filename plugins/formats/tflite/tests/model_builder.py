"""Builds small models, and runs the tools on them."""

import subprocess

from flatbuffer import BUILTINS, ENUMS, UNIONS, encode

TYPE = {name: code for code, name in enumerate(ENUMS["TensorType"]["values"])}
TO_MODEL = "--output-format=tflite"


def run(data, *flags, tool="holm-opt"):
    return subprocess.run([tool, *flags], input=data, capture_output=True, timeout=60)


def options(table, fields, slot="builtin_options", union="BuiltinOptions"):
    return {slot + "_type": UNIONS[union]["tables"].index(table) + 1, slot: fields}


class Model:
    """Subgraph 0 is built up from its one input. Subgraph 1 gives back what it takes."""

    def __init__(self):
        echo = {"tensors": [{"shape": [2]}], "inputs": [0], "outputs": [0]}
        self.graph = {"tensors": [], "inputs": [0], "outputs": [], "operators": []}
        self.root = {"version": 3, "operator_codes": [], "buffers": [{}], "metadata": []}
        self.root["subgraphs"] = [self.graph, echo]
        self.tensor(name=b"in,put")

    def buffer(self, data):
        self.root["buffers"].append({"data": data})
        return len(self.root["buffers"]) - 1

    def tensor(self, kind="FLOAT32", data=None, **fields):
        if data is not None:
            fields["buffer"] = self.buffer(data)
        self.graph["tensors"].append({"shape": [2], "type": TYPE[kind], **fields})
        return len(self.graph["tensors"]) - 1

    def operator(self, name, inputs, count=1, code=None, **fields):
        number = BUILTINS.index(name)
        codes = self.root["operator_codes"]
        codes.append(
            {"builtin_code": number, "deprecated_builtin_code": min(number, 127), **(code or {})}
        )
        fields.setdefault("outputs", [self.tensor(name=b"same") for _ in range(count)])
        self.graph["operators"].append({"opcode_index": len(codes) - 1, "inputs": inputs, **fields})
        return fields["outputs"]

    def note(self, name, data):
        self.root["metadata"].append({"name": name, "buffer": self.buffer(data)})

    def bytes(self):
        return encode(self.root)
