"""Writes python/holm/_api.py: the ctypes declarations of all that the package uses of the C API."""

import re
from collections.abc import Iterator
from pathlib import Path

import generated

PACKAGE = generated.ROOT / "python/holm"
OUTPUT = PACKAGE / "_api.py"

# From C types to those of ctypes and of Python.
SCALARS = {
    "void": ("None", "None"),
    "bool": ("c_bool", "bool"),
    "double": ("c_double", "float"),
    "int64_t": ("c_int64", "int"),
    "size_t": ("c_size_t", "int"),
    "uint32_t": ("c_uint32", "int"),
    "uint64_t": ("c_uint64", "int"),
    "char *": ("c_char_p", "bytes"),
}
PREAMBLE = '''"""The C API. A handle is an address, and NULL is 0."""

import ctypes as c
from collections.abc import Callable
from typing import Any, Final

from holm._prefix import CORE, PREFIX

library = c.CDLL(str(PREFIX / CORE))


def _bind(name: str, result: Any, *parameters: Any) -> Any:
    return c.CFUNCTYPE(result, *parameters)((name, library))
'''
LIST = "void *data; size_t size; size_t capacity;"
CALLBACK = re.compile(r"(.*)\(\*(\w+)\)\((.*)\)")


def read_code() -> str:
    paths = sorted((generated.ROOT / "core/include/holm").glob("*.h"))
    return " ".join(re.sub("//.*", "", "".join(map(Path.read_text, paths))).split())


class Declarations:
    """Declares things on demand, each after the types that it needs."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.texts: dict[str, str] = {}
        self.structs = dict(re.findall(r"typedef struct (\w+) {(.*?)}", code), HolmList=LIST)
        self.lists = re.findall(r"typedef HOLM_LIST\([^)]*\) (\w+);", code)
        self.enums = dict(re.findall(r"typedef enum (\w+) {(.*?)}", code))
        self.constants = dict(re.findall(r"#define (\w+) (\d+) ", code))
        for body in self.enums.values():
            for position, item in enumerate(body.strip(" ,").split(", ")):
                name, _, value = item.partition(" = ")
                self.constants[name] = value or str(position)

    def type_of(self, c_type: str, is_result: bool = False) -> tuple[str, str]:
        name = c_type.replace("const", "").strip()
        if name in SCALARS:
            ctype, hint = SCALARS[name]
            return ctype if name == "void" else f"c.{ctype}", hint
        if name.endswith("*"):
            return ("c.c_size_t", "int") if is_result else ("c.c_void_p", "Any")
        if name in self.enums:
            return "c.c_int", "int"
        name = "HolmList" if name in self.lists else name
        self.declare(name)
        return name, name if name in self.structs else "Any"

    def signature(self, result: str, parameters: str) -> list[tuple[str, str]]:
        words = [] if parameters == "void" else parameters.split(",")
        types = [self.type_of(re.sub(r"\w+$", "", word)) for word in words]
        return [self.type_of(result, is_result=True), *types]

    def callback(self, name: str, result: str, parameters: str) -> str:
        types = ", ".join(ctype for ctype, _ in self.signature(result, parameters))
        self.texts[name] = f"{name} = c.CFUNCTYPE({types})\n"
        return name

    def fields(self, struct: str) -> Iterator[tuple[str, str]]:
        for field in self.structs[struct].strip(" ;").split("; "):
            if match := CALLBACK.fullmatch(field):
                name = struct + match[2].title().replace("_", "")
                yield match[2], self.callback(name, match[1], match[3])
            elif match := re.fullmatch(r"(.*?)(\w+)(?:\[(\d+)\])?", field):
                # Bytes with a size beside them are no C string.
                ctype = "c.c_void_p" if match[2] == "data" else self.type_of(match[1])[0]
                yield match[2], f"{ctype} * {match[3]}" if match[3] else ctype

    def declare(self, name: str) -> None:
        if name in self.texts:
            return
        if name in self.constants:
            self.texts[name] = f"{name}: Final = {self.constants[name]}\n"
        elif name in self.structs:
            rows = "".join(f'        ("{field}", {ctype}),\n' for field, ctype in self.fields(name))
            self.texts[name] = (
                f"\n\nclass {name}(c.Structure):\n    _fields_ = (\n{rows}    )\n\n\n"
            )
        elif match := re.search(rf"typedef ([\w *]+)\(\*{name}\)\((.*?)\)", self.code):
            self.callback(name, match[1], match[2])
        elif match := re.search(rf"HOLM_(?:API|GETTER) ([\w *]+)\b{name}\((.*?)\)", self.code):
            (result, hint), *parameters = self.signature(match[1], match[2])
            hints = ", ".join(hint for _, hint in parameters)
            types = ", ".join([result, *(ctype for ctype, _ in parameters)])
            self.texts[name] = f'{name}: Callable[[{hints}], {hint}] = _bind("{name}", {types})\n'


def tables() -> dict[Path, str]:
    sources = "".join(path.read_text() for path in PACKAGE.glob("*.py") if path != OUTPUT)
    names = sorted(set(re.findall(r"api\.((?i:holm)\w+)", sources)))
    declarations = Declarations(read_code())
    for name in names:
        declarations.declare(name)
    if missing := [name for name in names if name not in declarations.texts]:
        raise SystemExit(f"the headers do not declare {', '.join(missing)}")
    text = PREAMBLE + "\n\n" + "".join(declarations.texts.values())
    return {OUTPUT: re.sub(r"\n{4,}", "\n\n\n", text)}


if __name__ == "__main__":
    generated.run(tables, __doc__)
