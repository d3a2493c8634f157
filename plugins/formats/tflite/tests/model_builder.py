"""Builds small models, and runs the tools on them."""

import subprocess
from pathlib import Path
from typing import Any

from flatbuffer import BUILTINS, ENUMS, UNIONS, Record, encode

TYPE = {name: code for code, name in enumerate(ENUMS["TensorType"]["values"])}
TO_MODEL = "--output-format=tflite"


def run(
    data: bytes, *flags: str | Path, tool: str = "holm-opt"
) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([tool, *flags], input=data, capture_output=True, timeout=60)


def options(
    table: str, fields: Record, slot: str = "builtin_options", union: str = "BuiltinOptions"
) -> Record:
    return {slot + "_type": UNIONS[union]["tables"].index(table) + 1, slot: fields}


class Model:
    """Subgraph 0 is built up from its one input. Subgraph 1 gives back what it takes."""

    def __init__(self) -> None:
        echo = {"tensors": [{"shape": [2]}], "inputs": [0], "outputs": [0]}
        self.graph: Record = {"tensors": [], "inputs": [0], "outputs": [], "operators": []}
        self.root: Record = {"version": 3, "operator_codes": [], "buffers": [{}], "metadata": []}
        self.root["subgraphs"] = [self.graph, echo]
        self.tensor(name=b"in,put")

    def buffer(self, data: bytes) -> int:
        self.root["buffers"].append({"data": data})
        return len(self.root["buffers"]) - 1

    def tensor(self, kind: str = "FLOAT32", data: bytes | None = None, **fields: Any) -> int:
        if data is not None:
            fields["buffer"] = self.buffer(data)
        self.graph["tensors"].append({"shape": [2], "type": TYPE[kind], **fields})
        return len(self.graph["tensors"]) - 1

    def operator(
        self,
        name: str,
        inputs: list[int],
        count: int = 1,
        code: Record | None = None,
        **fields: Any,
    ) -> list[int]:
        number = BUILTINS.index(name)
        codes = self.root["operator_codes"]
        codes.append(
            {"builtin_code": number, "deprecated_builtin_code": min(number, 127), **(code or {})}
        )
        fields.setdefault("outputs", [self.tensor(name=b"same") for _ in range(count)])
        self.graph["operators"].append({"opcode_index": len(codes) - 1, "inputs": inputs, **fields})
        return list(fields["outputs"])

    def note(self, name: bytes, data: bytes) -> None:
        self.root["metadata"].append({"name": name, "buffer": self.buffer(data)})

    def bytes(self) -> bytes:
        return encode(self.root)
