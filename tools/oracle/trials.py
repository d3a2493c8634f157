"""Random calls of TensorFlow's ops, and what TensorFlow makes of them.

Operands are drawn blindly from the kinds that ops take: a tensor, a shape, an axis and so on. A
draw that TensorFlow accepts is then varied, since that finds more than a fresh one does.
"""

from __future__ import annotations

import inspect
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

USUAL_TYPES = [
    *[tf.float32] * 3,
    *[tf.int32] * 2,
    *(tf.float16, tf.bfloat16, tf.float64, tf.complex64, tf.bool, tf.string),
    *(tf.int8, tf.int16, tf.int64, tf.uint8, tf.uint16, tf.uint32, tf.uint64),
]
SPECIAL_FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, np.inf, -np.inf, np.nan]
SHAPES = ["same"] * 6 + ["scalar"] * 3 + ["broadcast", "rank", "pairs", "first", "last", "any"]
SHAPES += ["one", "front", "square", "filter", "depth", "spatial", "spatial pairs"]
INTEGERS = ["small", "small", "zero", "positive", "order", "sizes", "axes"]
EQUATIONS = ["ij,jk->ik", "...ij,...jk->...ik", "bij,bkj->bki", "i,j->ij", "ii,i->i", "ab,cb->"]

# What an operand or an attribute of such a name most often is.
LIKELY = {
    "filter": ("filter", "small"),
    "scale|offset|mean|variance|bias|reserve_space_.": ("last", "small"),
    "axis|dim|k|depth|num_.*|.*_value|.*threshold|max_output_size|index": ("scalar", "small"),
    "perm": ("rank", "order"),
    "(input_sizes|.*shape|dims)": ("rank", "sizes"),
    "begin|end|size|multiples": ("rank", "small"),
    "paddings": ("pairs", "small"),
    "block_shape": ("spatial", "positive"),
    "crops": ("spatial pairs", "zero"),
    "indices": ("depth", "zero"),
    "size_splits": ("one", "sizes"),
}
RANKS = {"3D|Volume": 5, "Conv|Pool|BatchNorm|Dilation|Resize|Patches|LRN|ToDepth|ToSpace$": 4}
ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"  # TensorFlow's name for a new variable.

# Any other op with a state may wait for ever, or reach outside the process.
HARMLESS = re.compile("Random|Truncated|Multinomial|Variable|^Resource|CheckNumerics|^Empty$")
OUTSIDE = re.compile("File|Debug|Print|Immutable|Xla|TPU|Collective|Dataset|Nccl|Replica|Remote")


@dataclass
class Draw:
    """The choices that decide whether an op accepts a call."""

    rank: int
    attrs: dict[str, Any] = field(default_factory=dict)
    kinds: dict[str, tuple[str, str]] = field(default_factory=dict)


@dataclass
class Trial:
    """One call. A handle among the operands stands for a variable or a list of that value."""

    op: str
    attrs: dict[str, Any]
    operands: list[Any]
    handles: list[Any]
    results: list[Any] | None  # None if the op failed.


def may_try(op: str) -> bool:
    definition = op_def_registry.get(op)
    if not definition or not hasattr(tf.raw_ops, op) or OUTSIDE.search(op):
        return False
    if any(arg.is_ref or arg.type_list_attr for arg in definition.input_arg):
        return False
    if any("func" in attr.type or attr.type == "tensor" for attr in definition.attr):
        return False
    return not definition.is_stateful or bool(HARMLESS.search(op))


def draw_ints(rng: random.Random, op: str, name: str, rank: int) -> list[int]:
    if name in ("strides", "ksize", "ksizes", "rates", "dilations"):
        spatial = 3 if re.search("3D|Volume", op) else 2
        return [1, *(rng.choice([1, 1, 2]) for _ in range(spatial)), 1]
    return [rng.randrange(max(rank, 1)) for _ in range(rng.choice([0, 0, 1, 2]))]


def draw_attr(rng: random.Random, op: str, attr: Any, rank: int) -> Any:
    """A value for an attribute, or None for its default."""
    allowed = attr.allowed_values.list
    has_default = attr.HasField("default_value")
    if attr.type == "type":
        usual = [t for t in USUAL_TYPES if not allowed.type or t in allowed.type]
        return rng.choice(usual or [tf.as_dtype(t) for t in allowed.type])
    if has_default and rng.random() < 0.6:
        return None
    if attr.type == "string":
        texts = [text.decode() for text in allowed.s] or [None if has_default else "a"]
        return rng.choice(EQUATIONS if attr.name == "equation" else texts)
    if attr.type == "int":
        least = attr.minimum if attr.has_minimum else -int("axis" in attr.name)
        return max(least, attr.name in ("N", "num")) + rng.randrange(4)
    choices: dict[str, Any] = {
        "bool": rng.random() < 0.5,
        "float": rng.choice([0.25, 0.5, 2.0]),
        "shape": [rng.choice([None, 2, 3]) for _ in range(rank)],
        "list(int)": draw_ints(rng, op, attr.name, rank),
        "list(float)": [1.0, 1.5, 1.5, 1.0],
    }
    return choices.get(attr.type)


def vary(rng: random.Random, definition: Any, old: Draw | None) -> Draw:
    def is_kept() -> bool:
        return old is not None and rng.random() < 0.8

    def choose(blind: Any, table: dict[str, Any], fits: Callable[[str], Any]) -> Any:
        likely = [value for pattern, value in table.items() if fits(pattern)]
        return likely[0] if likely and rng.random() < 0.8 else blind

    rank = choose(
        rng.choice([0, 1, 1, 2, 2, 3, 4, 5]), RANKS, partial(re.search, string=definition.name)
    )
    draw = Draw(old.rank if old and is_kept() else rank)
    for attr in definition.attr:
        draw.attrs[attr.name] = (
            old.attrs[attr.name]
            if old and is_kept()
            else draw_attr(rng, definition.name, attr, draw.rank)
        )
    for index, arg in enumerate(definition.input_arg):
        fresh = (rng.choice(SHAPES if index else ["same"] * 20 + SHAPES), rng.choice(INTEGERS))
        fresh = choose(fresh, LIKELY, partial(re.fullmatch, string=arg.name))
        draw.kinds[arg.name] = old.kinds[arg.name] if old and is_kept() else fresh
    return draw


def draw_shape(rng: random.Random, kind: str, base: list[int]) -> list[int]:
    last = base[-1:] or [1]
    shapes: dict[str, list[int]] = {
        "same": base,
        "scalar": [],
        "broadcast": [rng.choice([1, size]) for size in base[rng.randrange(len(base) + 1) :]],
        "rank": [len(base)],
        "pairs": [len(base), 2],
        "first": base[:1],
        "last": last,
        "any": [rng.randint(1, 3) for _ in range(rng.randrange(4))],
        "one": [1],
        "front": base[:-1],
        "square": base[:-1] + last + last if len(base) < 2 else base[:-2] + last + last,
        "filter": [rng.randint(1, 2) for _ in base[2:]] + last + [rng.randint(1, 3)],
        "depth": [rng.randint(1, 3), rng.randint(1, max(len(base), 1))],
        "spatial": [max(len(base) - 2, 1)],
        "spatial pairs": [max(len(base) - 2, 1), 2],
    }
    return shapes[kind]


def draw_integers(rng: random.Random, kind: str, count: int, base: list[int]) -> list[int]:
    if kind == "order":
        return rng.sample(range(count), count)
    if kind == "sizes":
        return [(base or [2])[i % max(len(base), 1)] for i in range(count)]
    low, high = {"zero": (0, 0), "positive": (1, 3), "axes": (-len(base), len(base))}.get(
        kind, (0, 2)
    )
    return [rng.randint(low, high) for _ in range(count)]


def draw_tensor(
    rng: random.Random, dtype: Any, shape: list[int], kind: str, base: list[int], is_data: bool
) -> Any:
    count = int(np.prod(shape))
    is_wild = is_data and rng.random() < 0.4
    values: list[Any]
    if dtype == tf.string:
        values = [rng.choice([b"", b"a", b"1", b"bc"]) for _ in range(count)]
    elif dtype == tf.bool:
        values = [rng.random() < 0.5 for _ in range(count)]
    elif dtype.is_integer and is_wild:
        ends = [dtype.min, dtype.max, dtype.min + 1, 0, 1, 7, 70]
        values = [rng.choice(ends + [-1, -7] * (dtype.min < 0)) for _ in range(count)]
    elif dtype.is_integer or dtype.is_quantized:
        values = [abs(n) if dtype.min == 0 else n for n in draw_integers(rng, kind, count, base)]
    elif dtype.is_complex:
        values = [complex(rng.randint(-8, 8) / 4, rng.randint(-8, 8) / 4) for _ in range(count)]
    else:
        values = [
            rng.choice(SPECIAL_FLOATS) if is_wild and rng.random() < 0.5 else rng.uniform(-4, 4)
            for _ in range(count)
        ]
    if values and rng.random() < 0.1:
        values = values[:1] * count
    numpy_type = object if dtype == tf.string else dtype.as_numpy_dtype
    return tf.constant(np.array(values, numpy_type).reshape(shape), dtype)


def feed(tensor: Any, handle: Any) -> Any:
    """The operand for a value, in a graph or at once."""
    value = tf.constant(tensor.numpy(), tensor.dtype)
    if handle is None:
        return value
    if handle == tf.variant:
        return tf.raw_ops.TensorListFromTensor(tensor=value, element_shape=tf.shape(value)[1:])
    variable = tf.raw_ops.VarHandleOp(dtype=value.dtype, shape=value.shape, shared_name=ANONYMOUS)
    tf.raw_ops.AssignVariableOp(resource=variable, value=value)
    return variable


def invoke(definition: Any, trial: Trial) -> Any:
    function = getattr(tf.raw_ops, trial.op)
    # Python has other names for some inputs, and for this attribute.
    arguments = {name.replace("squeeze_dims", "axis"): value for name, value in trial.attrs.items()}
    operands = map(feed, trial.operands, trial.handles)
    parameters = inspect.signature(function).parameters
    for arg, parameter in zip(definition.input_arg, parameters, strict=False):
        group = [next(operands) for _ in range(trial.attrs.get(arg.number_attr, 1))]
        arguments[parameter] = group if arg.number_attr else group[0]
        arguments.pop(arg.type_attr, None)
        arguments.pop(arg.number_attr, None)
    return function(**arguments)


def call(rng: random.Random, definition: Any, draw: Draw) -> Trial:
    """Raises an error for a call that has no kernel, or that runs but fits in no graph."""
    attrs = {name: value for name, value in draw.attrs.items() if value is not None}
    base = [rng.choice([1, 2, 2, 3, 4]) for _ in range(draw.rank)]
    if base and rng.random() < 0.1:
        base[rng.randrange(len(base))] = 0
    trial = Trial(definition.name, attrs, [], [], None)
    for arg in definition.input_arg:
        dtype = attrs[arg.type_attr] if arg.type_attr else tf.as_dtype(arg.type)
        handle = dtype if dtype in (tf.resource, tf.variant) else None
        if handle is not None:
            dtype = attrs.get("dtype", attrs.get("element_dtype", tf.float32))
        shape_kind, kind = draw.kinds[arg.name]
        is_data = arg.name in ("x", "y", "features") and "Permut" not in definition.name
        for _ in range(attrs.get(arg.number_attr, 1)):
            shape = draw_shape(rng, shape_kind, base)
            trial.operands.append(draw_tensor(rng, dtype, shape, kind, base, is_data))
            trial.handles.append(handle)
    try:
        results = invoke(definition, trial)
    except tf.errors.InvalidArgumentError:
        return trial
    with tf.Graph().as_default():
        invoke(definition, trial)
    trial.results = [] if results is None else tf.nest.flatten(results)
    return trial


def trials(op: str, seed: int, count: int, attempts: int) -> Iterator[Trial]:
    """Up to `count` calls that succeed, and up to half as many near them that fail."""
    rng = random.Random(f"{op} {seed}")
    definition = op_def_registry.get(op)
    accepted: list[Draw] = []
    num_failed = 0
    for _ in range(attempts):
        is_near = bool(accepted) and rng.random() < 0.8
        draw = vary(rng, definition, rng.choice(accepted) if is_near else None)
        try:
            trial = call(rng, definition, draw)
        except (tf.errors.OpError, TypeError, ValueError, KeyError, RuntimeError):
            continue
        if trial.results is not None:
            accepted.append(draw)
            yield trial
        elif is_near and 2 * num_failed < count:
            num_failed += 1
            yield trial
        if len(accepted) == count:
            return
