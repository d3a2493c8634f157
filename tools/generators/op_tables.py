#!/usr/bin/env python3
"""Writes the op tables of the TensorFlow dialects, and the table of TensorFlow's signatures.

They come from the files in facts/, which docs/development.md describes.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from generated import ROOT, Fact, read_facts, run

DIALECTS = ("tf", "tf_device", "tf_executor", "tf_saved_model", "tfl")

TRAITS = {
    "terminator": "TERMINATOR",
    "isolated_from_above": "ISOLATED",
    "single_block": "SINGLE_BLOCK",
    "no_region_arguments": "NO_REGION_ARGS",
    "symbol": "SYMBOL",
    "attr_sized_operand_segments": "OPERAND_SEGMENTS",
    "attr_sized_result_segments": "RESULT_SEGMENTS",
    "constant_like": "CONSTANT",
    "must_execute": "MUST_EXECUTE",
    "commutative": "COMMUTATIVE",
}

# Where the facts name an attribute's class, Holm uses its mnemonic.
KINDS = {
    "shape": "#tf_type.shape",
    "array<shape>": "array<#tf_type.shape>",
    "#tfl.lstm_kernel_type": "#tfl.lstm_kernel_type_attr",
    "#tfl.mirror_padding_type": "#tfl.mirror_pad_attr",
}

# What follows is what Holm knows beyond the facts.

# Ops that only run their regions or callees, besides all of tf_executor.
TRANSPARENT = {
    "tf.Case",
    "tf.CaseRegion",
    "tf.If",
    "tf.IfRegion",
    "tf.LegacyCall",
    "tf.PartitionedCall",
    "tf.StatefulPartitionedCall",
    "tf.While",
    "tf.WhileRegion",
    "tf_device.cluster",
    "tf_device.cluster_func",
    "tf_device.launch",
    "tf_device.launch_func",
    "tf_device.parallel_execute",
    "tf_device.replicate",
    "tfl.call_once",
    "tfl.control_node",
    "tfl.custom_tf",
    "tfl.if",
    "tfl.poly_call",
    "tfl.while",
}

# The two halves of a back edge stand or fall together.
MUST_EXECUTE = {"tf_executor.NextIteration.Sink", "tf_executor.NextIteration.Source"}


def updates_in_place(*operands: int) -> str:
    return " ".join(f"write:VariableTensor:operand{operand}" for operand in operands)


EFFECTS = {
    "tf.ReadFile": "read:FileSystem",
    "tf.TPUExecute": "write:TPUExecute",
    "tf.TPUExecuteAndUpdateVariables": "write:TPUExecute",
    "tf.WriteTrainingPredictions": "write:WriteTrainingPredictions",
    "tf.XlaLaunch": "write:XlaLaunch",
    "tf._XlaRun": "write:XlaRun",
    # A compilation must run, but may run at any time.
    "tf._TPUCompileMlir": "none",
    "tfl.assign_variable": "write:Variable:operand0",
    "tfl.bidirectional_sequence_lstm": updates_in_place(35, 36, 37, 38),
    "tfl.hashtable": "allocate:LookupTable:result0",
    "tfl.hashtable_find": "read:LookupTable:operand0",
    "tfl.hashtable_import": "write:LookupTable:operand0",
    "tfl.hashtable_size": "read:LookupTable:operand0",
    "tfl.lstm": updates_in_place(18, 19),
    "tfl.multinomial": "write:RandomGenerator",
    "tfl.random_standard_normal": "write:RandomGenerator",
    "tfl.random_uniform": "write:RandomGenerator",
    "tfl.read_variable": "read:Variable:operand0",
    "tfl.svdf": updates_in_place(4),
    "tfl.unidirectional_sequence_lstm": updates_in_place(18, 19),
    "tfl.unidirectional_sequence_rnn": updates_in_place(4),
    "tfl.var_handle": "allocate:Variable:result0",
}

REGIONS = {"tfl.if": "then_region else_region?"}

# The op registry calls these stateless, though they share a queue between runs, or read files.
NOT_PURE = {"Batch", "Unbatch", "UnbatchGrad", "GenerateVocabRemapping", "MatchingFiles"}


def attribute(attr: Fact) -> str:
    kind = KINDS.get(attr["kind"], attr["kind"])
    if "values" in attr:
        kind = f"string({'|'.join(attr['values'])})"
    if "default" in attr:
        default = attr["default"]
        return (
            f"{attr['name']}:{kind}={default if isinstance(default, str) else json.dumps(default)}"
        )
    return f"{attr['name']}{'' if attr.get('required') else '?'}:{kind}"


def traits(fact: Fact) -> Iterator[str]:
    name = fact["op"]
    yield from (TRAITS[trait] for trait in fact.get("traits", ()))
    if name in MUST_EXECUTE:
        yield "MUST_EXECUTE"
    if name in TRANSPARENT or name.startswith("tf_executor."):
        yield "TRANSPARENT"


def row(fact: Fact) -> str:
    texts = {
        "name": fact["op"],
        "operands": fact.get("operands"),
        "results": fact.get("results"),
        "attributes": " ".join(attribute(attr) for attr in fact.get("attributes", ())),
        "regions": REGIONS.get(fact["op"], fact.get("regions")),
        "effects": EFFECTS.get(fact["op"], fact.get("effects")),
        "parents": " ".join(fact.get("parents", ())),
        "terminator": fact.get("implicit_terminator", ""),
        "result_names": " ".join(fact.get("result_names", ())),
    }
    fields = [f".{key} = {json.dumps(text)}" for key, text in texts.items() if text]
    if flags := " | ".join(f"HOLM_TRAIT_{trait}" for trait in traits(fact)):
        fields.append(f".traits = {flags}")
    return "{" + ", ".join(fields) + "},\n"


def is_pure(name: str, inputs: str, outputs: str, is_stateful: bool) -> bool:
    """The registry calls some ops stateless that give nothing, or reach state through an input."""
    reaches_state = "Ref(" in inputs or "handle:string" in inputs.split(";")
    return bool(outputs) and not is_stateful and not reaches_state and name not in NOT_PURE


def narrowed(attributes: str, modelled: Fact) -> str:
    for attr in modelled.get("attributes", ()):
        if attr["kind"] in ("i32", "array<i32>"):
            attributes = re.sub(rf"(\b{attr['name']}:(list\()?int)", r"\g<1>32", attributes)
    return attributes


def signatures() -> str:
    modelled = {fact["op"].removeprefix("tf."): fact for fact in read_facts("tf")}
    flex_ops = {fact.get("flex") for fact in read_facts("tflite_schema")}
    records = []
    for name, inputs, outputs, attributes, is_stateful in read_facts("registry"):
        fact = modelled.get(name, {})
        flags = {"s": is_stateful, "p": is_pure(name, inputs, outputs, is_stateful)}
        flags["f"] = name in flex_ops
        letters = "".join(letter for letter, is_set in flags.items() if is_set)
        fields = (inputs, outputs, narrowed(attributes, fact), fact.get("derived", ""), letters)
        records.append(f"SIGNATURE({name}, {', '.join(map(json.dumps, fields))})\n")
    return "".join(records)


def tables() -> dict[Path, str]:
    plugins = ROOT / "plugins"
    texts = {
        plugins / "dialects" / dialect / "ops.inc": "".join(map(row, read_facts(dialect)))
        for dialect in DIALECTS
    }
    return {**texts, plugins / "rules" / "tf_signatures" / "signatures.inc": signatures()}


if __name__ == "__main__":
    run(tables, __doc__)
