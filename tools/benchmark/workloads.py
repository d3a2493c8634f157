"""Seeded modules of about a given number of ops, and the pass that each is for."""

import math
import random
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

T = "tensor<64xf32>"
VARIABLE = f"tensor<!tf_type.resource<{T}>>"
BOOL = "tensor<i1>"
UNRANKED = "tensor<*xf32>"
HOST = "/job:localhost/replica:0/task:0"
CPU = f"{HOST}/device:CPU:0"
TPU_METADATA = (
    "allow_soft_placement = false, device_assignment = [], num_cores_per_replica = 1 : i64, "
    'num_replicas = 1 : i64, step_marker_location = "STEP_MARK_AT_ENTRY", topology = "", '
    "use_spmd_for_xla_partitioning = false"
)

Lines = Iterator[str]


class Body:
    """Writes ops, each of which uses values that were made shortly before."""

    def __init__(self, rng: random.Random, *values: str) -> None:
        self.rng = rng
        self.values = list(values)
        self.count = 0

    def name(self) -> str:
        self.count += 1
        return f"%{self.count}"

    def pick(self) -> str:
        return self.rng.choice(self.values[-8:])

    def arithmetic(self, attrs: str = "") -> str:
        if self.rng.random() < 0.4:
            op = self.rng.choice(["Tanh", "Exp", "Sqrt", "Relu"])
            return f'"tf.{op}"({self.pick()}){attrs} : ({T}) -> {T}'
        op = self.rng.choice(["AddV2", "Mul", "Sub", "Maximum"])
        return f'"tf.{op}"({self.pick()}, {self.pick()}){attrs} : ({T}, {T}) -> {T}'

    def define(self, op: str) -> str:
        self.values.append(self.name())
        return f"{self.values[-1]} = {op}"

    def ops(self, count: int, attrs: str = "") -> Lines:
        for _ in range(count):
            yield self.define(self.arithmetic(attrs))

    def wrapped(self, op: str) -> str:
        self.values.append(self.name())
        return f"{self.values[-1]}, {self.name()} = tf_executor.island wraps {op}"

    def region(self, lines: Lines, end: Callable[[], str]) -> Lines:
        """Hides the values of `lines` from what comes after `end`."""
        outer = len(self.values)
        yield from lines
        yield end()
        del self.values[outer:]


def function(name: str, body: Body, lines: Lines) -> Lines:
    yield f"func.func @{name}(%x: {T}, %p: {BOOL}, %v: {VARIABLE}) -> {T} {{"
    yield from lines
    yield f"func.return {body.values[-1]} : {T}"
    yield "}"


def graph(body: Body, nodes: Lines) -> Lines:
    result = body.name()
    yield f"{result} = tf_executor.graph {{"
    yield from body.region(nodes, lambda: f"tf_executor.fetch {body.values[-1]} : {T}")
    yield "}"
    body.values.append(result)


def repeated(rng: random.Random, count: int, step: Callable[[Body], Lines]) -> Lines:
    body = Body(rng, "%x")
    return function("main", body, (line for _ in range(count) for line in step(body)))


def repeated_in_graph(rng: random.Random, count: int, step: Callable[[Body], Lines]) -> Lines:
    body = Body(rng, "%x")
    nodes = (line for _ in range(count) for line in step(body))
    return function("main", body, graph(body, nodes))


def plain_ops(rng: random.Random, ops: int) -> Lines:
    return repeated(rng, ops, lambda body: body.ops(1))


def named_nodes(rng: random.Random, ops: int) -> Lines:
    def node(body: Body) -> Lines:
        attrs = f' {{_class = ["loc:@block_{body.count}/kernel"], device = "{CPU}"}}'
        yield body.wrapped(body.arithmetic(attrs))

    return repeated_in_graph(rng, ops // 3, node)


def small_functions(rng: random.Random, ops: int) -> Lines:
    for index in range(ops // 8):
        body = Body(rng, "%x")
        yield from function(f"layer_{index}", body, body.ops(6))


def weights(rng: random.Random, ops: int) -> Lines:
    count = 4 * ops
    tensor = f"tensor<{count}xf32>"

    def constant(body: Body) -> Lines:
        data = struct.pack(f"<{count}f", *(rng.gauss(0, 0.1) for _ in range(count)))
        value = f'dense<"0x{data.hex().upper()}"> : {tensor}'
        yield f'{body.name()} = "tf.Const"() {{value = {value}}} : () -> {tensor}'

    return repeated(rng, 4, constant)


def tpu_islands(rng: random.Random, ops: int) -> Lines:
    def island(body: Body) -> Lines:
        mark = f'_replication_info = "c{body.count}", _xla_compile_device_type = "TPU"'
        result = body.name()
        yield f"{result}, {body.name()} = tf_executor.island {{"
        yield f'"tf.TPUReplicateMetadata"() {{{mark}, num_replicas = 1 : i64}} : () -> ()'
        yield from body.region(
            body.ops(20, f" {{{mark}}}"), lambda: f"tf_executor.yield {body.values[-1]} : {T}"
        )
        yield "}"
        body.values.append(result)

    return repeated_in_graph(rng, ops // 23, island)


def loops(rng: random.Random, ops: int) -> Lines:
    """Of the two values that each loop carries, only the first is needed."""

    def loop(body: Body) -> Lines:
        result, live, dead, more, spoiled = (body.name() for _ in range(5))
        header = f"^bb0({live}: {T}, {dead}: {T}):"
        yield f'{result}:2 = "tf.WhileRegion"({body.values[-1]}, %x) ({{'
        yield header
        yield f'{more} = "tf.More"({live}) {{is_stateless = true}} : ({T}) -> {BOOL}'
        yield f'"tf.Yield"({more}) : ({BOOL}) -> ()'
        yield "}, {"
        yield header
        yield f'{spoiled} = "tf.Tanh"({dead}) : ({T}) -> {T}'
        outer, body.values = body.values, [live]
        yield from body.ops(7)
        yield f'"tf.Yield"({body.values[-1]}, {spoiled}) : ({T}, {T}) -> ()'
        yield f"}}) {{is_stateless = true}} : ({T}, {T}) -> ({T}, {T})"
        body.values = [*outer[-8:], f"{result}#0"]

    return repeated(rng, ops // 12, loop)


def compilations(rng: random.Random, ops: int) -> Lines:
    status, key = "tensor<!tf_type.string>", "tensor<3x!tf_type.string>"

    def step(body: Body) -> Lines:
        yield from body.ops(48)
        program = body.name()
        attrs = f'{{metadata = "", mlir_module = "p{body.count}"}}'
        yield f'{program}:2 = "tf._TPUCompileMlir"() {attrs} : () -> ({status}, {key})'
        yield body.define(f'"tf.TPUExecute"({body.pick()}, {program}#1) : ({T}, {key}) -> {T}')

    return repeated(rng, ops // 50, step)


def updates(rng: random.Random, ops: int) -> Lines:
    def step(body: Body) -> Lines:
        yield body.define(f'"tfl.read_variable"(%v) : ({VARIABLE}) -> {T}')
        yield from body.ops(8)
        yield f'"tfl.assign_variable"(%v, {body.pick()}) : ({VARIABLE}, {T}) -> ()'

    return repeated(rng, ops // 10, step)


def single_islands(rng: random.Random, ops: int) -> Lines:
    return repeated_in_graph(rng, ops // 3, lambda body: iter([body.wrapped(body.arithmetic())]))


def conditionals(rng: random.Random, ops: int) -> Lines:
    def conditional(body: Body) -> Lines:
        result = body.name()
        yield f'{result} = "tf.IfRegion"(%p) ({{'
        for end in ["}, {", f"}}) {{is_stateless = true}} : ({BOOL}) -> {T}"]:
            yield from body.region(
                body.ops(4), lambda: f'"tf.Yield"({body.values[-1]}) : ({T}) -> ()'
            )
            yield end
        body.values.append(result)

    return repeated(rng, ops // 11, conditional)


class Network:
    """Writes the named nodes of a model, whose shapes are yet to be inferred."""

    def __init__(self, rng: random.Random, width: int) -> None:
        self.rng = rng
        self.width = width
        self.marks = ""  # Attributes for each further node.
        self.types: dict[str, str] = {}
        self.lines: list[str] = []
        shape = f"dtype = f32, shape = #tf_type.shape<8x{width}>, "
        self.input = self.node("Placeholder", attrs=shape, result=f"tensor<8x{width}xf32>")

    def node(self, op: str, *inputs: str, attrs: str = "", result: str = UNRANKED) -> str:
        number = len(self.types)
        name = f'graphdef.name = "block_{number // 16}/dense/{op}_{number}"'
        types = ", ".join(self.types[value] for value in inputs)
        self.types[f"%{number}"] = result
        self.lines.append(
            f'%{number}, %done{number} = tf_executor.island wraps "tf.{op}"({", ".join(inputs)}) '
            f"{{{attrs}{self.marks}{name}}} : ({types}) -> {result}"
        )
        return f"%{number}"

    def constant(self, *sizes: int) -> str:
        tensor = f"tensor<{'x'.join(map(str, sizes))}xf32>"
        count = math.prod(sizes)
        data = struct.pack(f"<{count}f", *(self.rng.gauss(0, 0.1) for _ in range(count)))
        value = f'value = dense<"0x{data.hex().upper()}"> : {tensor}, '
        return self.node("Const", attrs=value, result=tensor)

    def layers(self, value: str, count: int) -> str:
        """Each has ten nodes, of which three can be folded or left out."""
        for _ in range(count):
            kernel = self.node("Identity", self.constant(self.width, self.width))
            bias = self.node("Neg", self.constant(self.width))
            dense = self.node("BiasAdd", self.node("MatMul", value, kernel), bias)
            active = self.node(self.rng.choice(["Relu", "Tanh", "Sigmoid"]), dense)
            value = self.node("Identity", self.node("AddV2", self.node("Square", active), value))
        return value

    def module(self, output: str | None, attrs: str = "") -> Lines:
        """Without an output, the graph is one whose callers choose theirs, as in most files."""
        yield f"module attributes {{{attrs}tf.versions = {{producer = 1882 : i32}}}} {{"
        if output:
            ports = 'tf.entry_function = {control_outputs = "", inputs = "", outputs = "y"}'
            yield f"func.func @main() -> {UNRANKED} attributes {{{ports}}} {{"
            yield from ["%y = tf_executor.graph {", *self.lines]
            yield f"tf_executor.fetch {output} : {UNRANKED} }} func.return %y : {UNRANKED}"
        else:
            yield from ["func.func @main() { tf_executor.graph {", *self.lines]
            yield "tf_executor.fetch } func.return"
        yield "}}"


def deep_network(rng: random.Random, ops: int, has_output: bool = True) -> Lines:
    network = Network(rng, width=4)
    output = network.layers(network.input, ops // 30)
    return network.module(output if has_output else None)


def wide_network(rng: random.Random, ops: int) -> Lines:
    network = Network(rng, width=math.isqrt(2 * ops))
    network.layers(network.input, 16)
    return network.module(None)


def tpu_network(rng: random.Random, ops: int) -> Lines:
    mark = '_tpu_replicate = "cluster", '
    network = Network(rng, width=4)
    network.lines.append(
        '%metadata = tf_executor.island wraps "tf.TPUReplicateMetadata"() '
        f"{{{mark}{TPU_METADATA}}} : () -> ()"
    )
    value = network.node("TPUReplicatedInput", network.input)
    network.marks = mark
    value = network.layers(value, ops // 30)
    network.marks = ""
    output = network.node("Identity", network.node("TPUReplicatedOutput", value))
    names = (f'"{HOST}/device:{kind}:0"' for kind in ["CPU", "TPU", "TPU_SYSTEM"])
    return network.module(output, f"tf.devices = {{{', '.join(names)}}}, ")


class Workload(NamedTuple):
    name: str
    make: Callable[[random.Random, int], Lines]
    flags: tuple[str, ...] = ()

    def lines(self, ops: int) -> Lines:
        return (f"{line}\n" for line in self.make(random.Random(1), ops))


WORKLOADS = [
    Workload("ops", plain_ops),
    Workload("graph", named_nodes),
    Workload("functions", small_functions),
    Workload("weights", weights),
    Workload("outline", tpu_islands, ("--tf-executor-tpu-v1-island-outlining",)),
    Workload("prune-loops", loops, ("--tf-remove-unused-while-results",)),
    Workload("compile-first", compilations, ("--tf-move-tpu-compile-to-front",)),
    Workload("pin-effects", updates, ("--tfl-pin-ops-with-side-effects",)),
    Workload("coarsen", single_islands, ("--tf-executor-island-coarsening",)),
    Workload("to-functional", conditionals, ("--tf-region-control-flow-to-functional",)),
    Workload("shapes", deep_network, ("--tf-shape-inference",)),
    Workload("standard", deep_network, ("--tf-standard-pipeline",)),
    Workload("bridge", tpu_network, ("--tf-replicated-clustering-bridge-v2",)),
]

# These are measured as GraphDef files.
MODELS = [
    Workload("deep-model", partial(deep_network, has_output=False)),
    Workload("wide-model", wide_network),
    Workload("tpu-model", tpu_network),
]
