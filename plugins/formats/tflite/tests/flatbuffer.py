"""Models as nested dictionaries, for tests. It shares only the facts with the plugin."""

import json
import struct
from pathlib import Path
from typing import Any

Record = dict[str, Any]

FACTS = [
    json.loads(line)
    for line in Path("tools/generators/facts/tflite_schema.jsonl").read_text().splitlines()
]


def facts_of(kind: str) -> dict[str, Record]:
    return {fact[kind]: fact for fact in FACTS if next(iter(fact)) == kind}


TABLES, UNIONS, ENUMS, OPS = map(facts_of, ("table", "union", "enum", "op"))
BUILTINS = list(facts_of("builtin"))
ENUMS["BuiltinOperator"] = {"type": "i32", "values": BUILTINS}
CODES = dict(bool="?", i8="b", u8="B", u16="H", i32="i", u32="I", i64="q", u64="Q", f32="f")


def code_of(field: Record) -> str:
    """The struct code of a field's numbers, or "" if it has none."""
    if "tag" in field:
        return "B"
    return CODES.get(ENUMS[field["enum"]]["type"] if "enum" in field else field.get("type", ""), "")


def table_of(field: Record, record: Record) -> Any:
    if "table" in field:
        return field["table"]
    return UNIONS[field["union"]]["tables"][record[field["name"] + "_type"] - 1]


class Writer:
    """Writes front to back, with eight bytes for each field and no sharing."""

    def __init__(self) -> None:
        self.data = bytearray(b"\0\0\0\0TFL3")

    def start(self, remainder: int) -> int:
        self.data += bytes((remainder - len(self.data)) % 16)
        return len(self.data)

    def point(self, at: int, target: int) -> None:
        struct.pack_into("<I", self.data, at, target - at)

    def vector(self, field: Record, items: Any) -> int:
        at = self.start(12)
        self.data += struct.pack("<I", len(items))
        if "table" in field:
            self.data += bytes(4 * len(items))
            for i, item in enumerate(items):
                self.point(at + 4 + 4 * i, self.table(field["table"], item))
        else:
            self.data += struct.pack(f"<{len(items)}{code_of(field) or 'B'}x", *items)
        return at

    def table(self, name: str, record: Record) -> int:
        # The key "newer" stands for a field that the schema does not have yet.
        fields = [*TABLES[name]["fields"], {"name": "newer", "type": "i32"}]
        assert record.keys() <= {field["name"] for field in fields}
        slots = [8 + 8 * i if field["name"] in record else 0 for i, field in enumerate(fields)]
        vtable = self.start(0)
        self.data += struct.pack(
            f"<{2 + len(slots)}H", 4 + 2 * len(slots), 8 + 8 * len(slots), *slots
        )
        at = self.start(0)
        self.data += struct.pack("<i", at - vtable) + bytes(4 + 8 * len(slots))
        for field, slot in zip(fields, slots, strict=True):
            if not slot:
                continue
            value = record[field["name"]]
            if field.get("vector") or field.get("type") == "string":
                self.point(at + slot, self.vector(field, value))
            elif code_of(field):
                struct.pack_into("<" + code_of(field), self.data, at + slot, value)
            else:
                self.point(at + slot, self.table(table_of(field, record), value))
        return at


def encode(model: Record) -> bytes:
    writer = Writer()
    writer.point(0, writer.table("Model", model))
    return bytes(writer.data)


def follow(data: bytes, at: int) -> int:
    return at + int(struct.unpack_from("<I", data, at)[0])


def decode_vector(data: bytes, field: Record, at: int) -> Any:
    (count,) = struct.unpack_from("<I", data, at)
    if "table" in field:
        return [decode(data, field["table"], at + 4 + 4 * i) for i in range(count)]
    items = struct.unpack_from(f"<{count}{code_of(field) or 'B'}", data, at + 4)
    return bytes(items) if field.get("type") in ("string", "u8") else list(items)


def decode(data: bytes, name: str = "Model", pointer: int = 0) -> Record:
    """Leaves out empty vectors and what is at its default."""
    at = follow(data, pointer)
    vtable = at - struct.unpack_from("<i", data, at)[0]
    (size,) = struct.unpack_from("<H", data, vtable)
    slots = struct.unpack_from(f"<{size // 2 - 2}H", data, vtable + 4)
    record: Record = {}
    for field, slot in zip(TABLES[name]["fields"], slots, strict=False):
        if not slot:
            continue
        if field.get("vector") or field.get("type") == "string":
            value = decode_vector(data, field, follow(data, at + slot))
            is_default = field.get("vector") and not value
        elif code_of(field):
            (value,) = struct.unpack_from("<" + code_of(field), data, at + slot)
            is_default = value == field.get("default", 0)
        else:
            value, is_default = decode(data, table_of(field, record), at + slot), False
        if not is_default:
            record[field["name"]] = value
    return record


def meaning(data: bytes) -> Record:
    """A model with its buffers and operator codes put where they are used."""
    model = decode(data)
    buffers, codes = model.pop("buffers"), model.pop("operator_codes", [])
    numbers: dict[int, int] = {}

    def content(index: int) -> Any:
        buffer = buffers[index]
        start = buffer.get("offset", 0)
        return data[start : start + buffer["size"]] if start else buffer.get("data", b"")

    for graph in model["subgraphs"]:
        for tensor in graph.get("tensors", ()):
            index = tensor.pop("buffer", 0)
            tensor["data"] = content(index) and (
                numbers.setdefault(index, len(numbers)),
                content(index),
            )
            tensor.setdefault("quantization", {})
        for op in graph.get("operators", ()):
            op["code"] = codes[op.pop("opcode_index", 0)]
            if start := op.pop("large_custom_options_offset", 0):
                op["custom_options"] = data[start : start + op.pop("large_custom_options_size")]
    for entry in model.get("metadata", ()):
        entry["buffer"] = content(entry.get("buffer", 0))
    model["metadata_buffer"] = [content(index) for index in model.get("metadata_buffer", ())]
    model["contents"] = sorted(filter(None, map(content, range(len(buffers)))))
    return model
