#!/usr/bin/env python3
"""Writes the tables of the TFLite format from facts/tflite_schema.jsonl.

docs/tflite.md describes its keys.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from generated import ROOT, Fact, read_facts, run

KINDS = {"i": "KIND_SIGNED", "u": "KIND_UNSIGNED", "f": "KIND_FLOAT"}
OFFSET_SIZE = 4

# The options whose fields the format's code names. It reaches the rest through their ops.
NAMED_OPTIONS = {"CallOnceOptions", "IfOptions", "LSTMOptions", "ReshapeOptions", "WhileOptions"}
# The enums and unions whose values it names, with the prefix of those.
NAMED_VALUES = {
    "Attribute": "ATTRIBUTE",
    "DimensionType": "DIMENSION",
    "LSTMKernelType": "KERNEL",
    "TensorType": "TYPE",
}
TENSOR_TEST = re.compile(r"(in|out)(\d+)(?:=([A-Z0-9|]+)|\.(\w+)([=>]?)(\d*))")
OPERATOR_TESTS = {"grouped", "scales_up", "wide_broadcast"}


def upper(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z])", "_", name).upper()


def c_enum(names: Iterable[str]) -> str:
    return "enum {" + ", ".join(names) + "};\n"


def initializer(fields: dict[str, object]) -> str:
    given = (f".{key} = {int(v) if v is True else v}" for key, v in fields.items() if v)
    return "{" + ", ".join(given) + "}"


def array(kind: str, items: Iterable[object]) -> str:
    text = ", ".join(map(str, items)).replace(" \n", "\n")
    return text and f"(const {kind}[]){{{text}}}"


def table_address(name: str) -> str:
    return f"&SCHEMA_TABLES[TABLE_{upper(name)}]"


class Schema:
    def __init__(self) -> None:
        facts = read_facts("tflite_schema")

        def by_name(kind: str) -> dict[str, Fact]:
            return {fact[kind]: fact for fact in facts if next(iter(fact)) == kind}

        self.tables, self.builtins, self.ops = map(by_name, ("table", "builtin", "op"))
        self.enums = by_name("enum")
        self.enums["BuiltinOperator"] = {"type": "i32", "values": list(self.builtins)}
        for name, union in by_name("union").items():
            self.enums[name] = {**union, "type": "u8", "values": ["NONE", *union["tables"]]}

    def slot(self, table: str, field: str) -> int:
        return [each["name"] for each in self.tables[table]["fields"]].index(field)

    def ids(self) -> Iterator[str]:
        yield c_enum(f"TABLE_{upper(name)}" for name in self.tables)
        yield c_enum([*(f"BUILTIN_{name}" for name in self.builtins), "NUM_BUILTINS"])
        for name, prefix in NAMED_VALUES.items():
            yield c_enum(f"{prefix}_{value.upper()}" for value in self.enums[name]["values"])
        for name, table in self.tables.items():
            if table["fields"] and (name in NAMED_OPTIONS or not name.endswith("Options")):
                yield c_enum(f"{upper(name)}_{field['name'].upper()}" for field in table["fields"])

    def field(self, fact: Fact) -> str:
        choices = fact.get("enum") or fact.get("tag") or fact.get("union")
        scalar = self.enums[choices]["type"] if choices else fact.get("type")
        if "union" in fact or "table" in fact or scalar == "string":
            kind = next((key for key in ("union", "table") if key in fact), "string")
            kind, size = f"KIND_{kind.upper()}", OFFSET_SIZE
        elif scalar == "bool":
            kind, size = "KIND_BOOL", 1
        else:
            kind, size = KINDS[str(scalar)[0]], int(str(scalar)[1:]) // 8
        return initializer(
            {
                "name": json.dumps(fact["name"]),
                "kind": kind,
                "size": size,
                "is_vector": fact.get("vector"),
                "is_subgraph": fact.get("subgraph"),
                "default_value": fact.get("default"),
                "choices": choices and f"&ENUM_{upper(choices)}",
                "table": "table" in fact and table_address(fact["table"]),
            }
        )

    def op(self, name: str) -> str:
        fact = self.ops[name]
        slots = [self.slot(fact["options"], field) for field in fact.get("fields", ())]
        return initializer(
            {
                "name": json.dumps(name),
                "code": f"BUILTIN_{fact['code']}",
                "num_operands": fact["operands"],
                "num_results": fact["results"],
                "options": "options" in fact and table_address(fact["options"]),
                "attributes": slots and f"{{{array('uint8_t', slots)}, {len(slots)}}}",
                "needs_options": fact.get("needs_options"),
                "options_follow_type": "type_of_result" in fact,
                "typed_result": fact.get("type_of_result"),
                "has_narrow_weights": fact.get("narrow_weights"),
                "state_operands": " | ".join(f"1ULL << {i}" for i in fact.get("states", ())),
            }
        )

    def definitions(self) -> Iterator[str]:
        for name, fact in self.enums.items():
            tables = ["NULL", *map(table_address, fact["tables"])] if "tables" in fact else []
            fields = {
                "name": json.dumps(name),
                "count": len(fact["values"]),
                "names": array("Name", map(json.dumps, fact["values"])),
                "tables": array("TableRef", tables),
            }
            yield f"static const EnumDef ENUM_{upper(name)} = {initializer(fields)};\n"
        yield "const TableDef SCHEMA_TABLES[] = {\n"
        for name, fact in self.tables.items():
            rows = array("FieldDef", (f"\n  {self.field(field)}" for field in fact["fields"]))
            yield f'{{"{name}", {len(fact["fields"])}, {rows or "NULL"}}},\n'
        yield "};\nstatic const OpDef OPS[] = {\n"
        names = sorted(self.ops)
        yield from (self.op(name) + ",\n" for name in names)
        yield "};\nstatic const OpDef *const OPS_BY_CODE[NUM_BUILTINS] = {\n"
        for code in self.builtins:
            if (name := f"tfl.{code.lower()}") in self.ops:
                yield f"[BUILTIN_{code}] = &OPS[{names.index(name)}],\n"
        yield "};\n"

    def test(self, text: str) -> str:
        word = text.removeprefix("!")
        fields: dict[str, object] = {"is_negated": word != text}
        if match := TENSOR_TEST.fullmatch(word):
            side, index, types, quality, relation, number = match.groups()
            quality = "type" if types else quality + "_above" * (relation == ">")
            mask = types and " | ".join(f"1 << TYPE_{name}" for name in types.split("|"))
            fields |= {"kind": f"TEST_{quality.upper()}", "is_output": side == "out"}
            fields |= {"index": int(index), "number": mask or number}
        elif word.startswith("inputs="):
            fields |= {"kind": "TEST_NUM_INPUTS", "number": word.removeprefix("inputs=")}
        elif word in OPERATOR_TESTS:
            fields["kind"] = f"TEST_{word.upper()}"
        else:
            fields |= {"kind": "TEST_OPTION", "option": json.dumps(word)}
        return initializer(fields)

    def rule(self, text: str) -> str:
        version, _, tests = text.partition(":")
        return f"\n  {{{version}, {{{', '.join(map(self.test, tests.split())) or '{0}'}}}}}"

    def versions(self) -> Iterator[str]:
        for name, fact in self.builtins.items():
            rules, runtimes = fact.get("versions", ()), fact.get("runtimes", ())
            fields = {
                "rules": array("Rule", map(self.rule, rules)),
                "num_rules": len(rules),
                "runtimes": array("Name", map(json.dumps, runtimes)),
                "num_runtimes": len(runtimes),
            }
            if rules or runtimes:
                yield f"[BUILTIN_{name}] = {initializer(fields)},\n"


def tables() -> dict[Path, str]:
    schema = Schema()
    directory = ROOT / "plugins" / "formats" / "tflite"
    return {
        directory / "schema_ids.inc": "".join(schema.ids()),
        directory / "schema_tables.inc": "".join(schema.definitions()),
        directory / "version_rules.inc": "".join(schema.versions()),
    }


if __name__ == "__main__":
    run(tables, __doc__)
