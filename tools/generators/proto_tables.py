#!/usr/bin/env python3
"""Writes the tables of the GraphDef and SavedModel formats from their protobuf schemas.

Beside each go fields.h, with its numbers, and schema.inc, with its descriptor as a C string.
That needs protoc, from Debian's protobuf-compiler.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from generated import ROOT, run

GRAPH = ROOT / "plugins" / "lib" / "proto"
SAVED_MODEL = ROOT / "plugins" / "formats" / "saved_model"

# The messages of a SavedModel that its plugin looks into. It carries the others as they are.
READ = {
    *("Model", "MetaGraph", "MetaInfo", "Saver", "Collection", "Strings", "Method", "Endpoint"),
    *("Composite", "ObjectGraph", "Object", "Polymorphic", "Bare", "Constant", "Capture"),
}


def constants(proto: str) -> Iterator[tuple[str, dict[str, int]]]:
    """Yields each message and enum, with a name in C for each of its numbers."""
    for kind, name, body in re.findall(r"^(message|enum) (\w+) \{(.*?)^\}", proto, re.M | re.S):
        prefix = re.sub(r"(?<=.)(?=[A-Z])", "_", name) + "_" if kind == "message" else ""
        fields = re.findall(r"(\w+) = (\d+);", body)
        yield name, {(prefix + field).upper(): int(number) for field, number in fields}


def fields_header(proto: str, path: Path) -> str:
    guard = "HOLM_" + re.sub(r"\W", "_", str(path.relative_to(ROOT))).upper() + "_"
    lines = ["", f"#ifndef {guard}", f"#define {guard}"]
    for name, numbers in constants(proto):
        lines += ["", f"// {name}", "enum {", *(f"  {k} = {v}," for k, v in numbers.items()), "};"]
    return "\n".join([*lines, "", f"#endif  // {guard}", ""])


def c_string(data: bytes) -> str:
    return (
        '"' + "".join(chr(b) if re.match(rb"\w", bytes([b])) else f"\\{b:03o}" for b in data) + '"'
    )


def descriptor_string(proto: str, name: str) -> str:
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, name).write_text(proto)
        data = subprocess.check_output(
            ["protoc", "--descriptor_set_out=/dev/stdout", name], cwd=directory
        )
    return "".join(c_string(data[at : at + 40]) + "\n" for at in range(0, len(data), 40))


def tables() -> dict[Path, str]:
    graph = (GRAPH / "graph.proto").read_text()
    model = (SAVED_MODEL / "model.proto.in").read_text()
    read = "\n".join(text for text in model.split("\n\n") if text.split()[1] in READ)
    # Without a package, nested messages can have the full names that text uses.
    whole = re.sub(r"^package .*\n\n", "", graph, flags=re.M) + model
    return {
        GRAPH / "fields.h": fields_header(graph, GRAPH / "fields.h"),
        GRAPH / "schema.inc": descriptor_string(graph, "graph.proto"),
        SAVED_MODEL / "fields.h": fields_header(read, SAVED_MODEL / "fields.h"),
        SAVED_MODEL / "schema.inc": descriptor_string(whole, "model.proto"),
    }


if __name__ == "__main__":
    run(tables, __doc__)
