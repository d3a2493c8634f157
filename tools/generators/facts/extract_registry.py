#!/usr/bin/env python3
"""Prints registry.jsonl from the op registry of the TensorFlow that is installed.

Each line has an op's name, its inputs, outputs and attributes as holm/interfaces/tf_signature.h
spells them, and whether it is stateful.
"""

import ctypes
import importlib.util
import json
import struct
from pathlib import Path
from typing import Any

NUMBER_TYPES = {
    "realnumbertype": {
        *("half", "bfloat16", "float", "double"),
        *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
    },
    "quantizedtype": {"qint8", "quint8", "qint16", "quint16", "qint32"},
}
CLASSES = {
    "numbertype": {"complex64", "complex128"}.union(*NUMBER_TYPES.values()),
    **NUMBER_TYPES,
}


def type_name(dtype: int) -> str:
    types = importlib.import_module("tensorflow.core.framework.types_pb2")
    return str(types.DataType.Name(dtype)).removeprefix("DT_").lower()


def argument(arg: Any) -> str:
    text = arg.type_attr or arg.type_list_attr or type_name(arg.type)
    if arg.number_attr:
        text = f"{arg.number_attr}*{text}"
    return f"{arg.name}:Ref({text})" if arg.is_ref else f"{arg.name}:{text}"


def quoted(data: bytes) -> str:
    assert b"'" not in data
    return f"'{data.decode()}'"


def shortest_float(value: float) -> str:
    texts = (f"{value:.{digits}g}" for digits in range(6, 10))
    return next(text for text in texts if struct.pack("f", float(text)) == struct.pack("f", value))


def bracketed(items: Any) -> str:
    return "[" + ",".join(map(str, items)) + "]"


def value(field: str, content: Any) -> str:
    match field:
        case "list":
            return bracketed(value(f.name, x) for f, items in content.ListFields() for x in items)
        case "shape":
            return "*" if content.unknown_rank else bracketed(dim.size for dim in content.dim)
        case "tensor":
            return type_name(content.dtype) + bracketed(content.int_val)
        case "s":
            return quoted(content)
        case "f":
            return shortest_float(content)
        case "type":
            return type_name(content)
    return str(content).lower()


def choices(allowed: Any) -> list[str]:
    names = {type_name(dtype) for dtype in allowed.type}
    for name, members in CLASSES.items():
        if members <= names:
            names = names - members | {name}
    return [*map(quoted, allowed.s), *sorted(names)]


def attribute(attr: Any) -> str:
    text = attr.type
    if allowed := choices(attr.allowed_values.list):
        text = "{" + ",".join(allowed) + "}"
        text = f"list({text})" if attr.type.startswith("list") else text
    if attr.has_minimum and (attr.minimum or attr.type == "int"):
        text += f">={attr.minimum}"
    if field := attr.default_value.WhichOneof("value"):
        text += "=" + value(field, getattr(attr.default_value, field))
    return f"{attr.name}:{text}"


def registered_ops() -> Any:
    """Asks the C library before Python imports the package, which adds ops for its own tests."""
    package = importlib.util.find_spec("tensorflow")
    assert package, "TensorFlow is not installed"
    directory = Path(str(package.origin)).parent
    ctypes.CDLL(str(directory / "libtensorflow_framework.so.2"))
    get_list = ctypes.CDLL(str(directory / "libtensorflow_cc.so.2")).TF_GetAllOpList
    get_list.restype = ctypes.POINTER(ctypes.c_size_t * 2)
    message = ctypes.string_at(*get_list().contents)
    op_defs = importlib.import_module("tensorflow.core.framework.op_def_pb2")
    return op_defs.OpList.FromString(message)


def main() -> None:
    for op in sorted(registered_ops().op, key=lambda op: str(op.name)):
        lists = (map(argument, op.input_arg), map(argument, op.output_arg), map(attribute, op.attr))
        row = [op.name, *(";".join(items) for items in lists), op.is_stateful]
        print(json.dumps(row, separators=(",", ":")))


if __name__ == "__main__":
    main()
