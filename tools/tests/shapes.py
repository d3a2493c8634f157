"""Modules that grow in one direction each. SHAPES maps a name to a function of the size."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

T = "tensor<f32>"
BOOL = "tensor<i1>"
VARIABLE = "tensor<!tf_type.resource<tensor<f32>>>"
CONTROL = "!tf_executor.control"
TPU = '_replication_info = "c{}", _xla_compile_device_type = "TPU"'
DEVICE = 'device = "/job:w/replica:0/task:0/device:TPU:{}"'


class Op(NamedTuple):
    """An op. A value is a variable if its name starts with `%r`, and else a float."""

    name: str
    operands: list[str]
    results: list[str]
    attrs: str = ""


def join(items: Iterable[str]) -> str:
    return ", ".join(items)


def lines(items: Iterable[str]) -> str:
    return "".join(item + "\n" for item in items)


def values(n: int, stem: str = "%v") -> list[str]:
    return [f"{stem}{i}" for i in range(n)]


def types(names: list[str]) -> str:
    return join(VARIABLE if name.startswith("%r") else T for name in names)


def declare(names: list[str]) -> str:
    return join(f"{name}: {types([name])}" for name in names)


def generic(op: Op, regions: str = "") -> str:
    signature = f"({types(op.operands)}) -> ({types(op.results)})"
    return f'"{op.name}"({join(op.operands)}) {regions} {{{op.attrs}}} : {signature}'


def plain(op: Op, regions: str = "") -> str:
    return (f"{join(op.results)} = " if op.results else "") + generic(op, regions)


def function(body: str, name: str = "@main", result: str = "%y") -> str:
    return f"func.func {name}(%x: {T}) -> {T} {{\n{body}\nreturn {result} : {T}\n}}\n"


# Lists of ops, which take %x and give %y.


def chain(n: int, attrs: Callable[[int], str] = lambda _: "", name: str = "tf.Neg") -> list[Op]:
    names = ["%x", *values(n - 1), "%y"]
    return [Op(name, [names[i]], [names[i + 1]], attrs(i)) for i in range(n)]


def gather(names: list[str]) -> Op:
    return Op("tf.AddN", names, ["%y"])


def fan(n: int, attrs: Callable[[int], str]) -> list[Op]:
    ops = [Op("tf.Neg", ["%w"], [name], attrs(i)) for i, name in enumerate(values(n))]
    return [Op("tf.Neg", ["%x"], ["%w"]), *ops, gather(values(n))]


def variables(n: int, count: int, between: str = "", attrs: str = "") -> list[Op]:
    ops = [Op("tf.VarHandleOp", [], [r], f'shared_name = "{r}"') for r in values(count, "%r")]
    for i, name in enumerate(values(n // 3)):
        ops.append(Op("tf.ReadVariableOp", [f"%r{i % count}"], [name], attrs))
        ops.append(Op("tf.AssignVariableOp", [f"%r{(i + 1) % count}", name], [], attrs))
        ops += [Op(between, [], [])] if between else []
    return [*ops, gather(["%x"])]


def clusters(n: int, count: int, spread: bool = False) -> list[Op]:
    def marks(i: int) -> str:
        return TPU.format(i % count if spread else i * count // n)

    heads = [
        Op("tf.TPUReplicateMetadata", [], [], TPU.format(i) + ", num_replicas = 1")
        for i in range(count)
    ]
    return heads + (fan(n, lambda i: f"{marks(i)}, a = {i}") if spread else chain(n, marks))


def compiles(n: int) -> list[Op]:
    attrs = 'mlir_module = "", metadata = ""'
    ops = [Op("tf._TPUCompileMlir", [], [name], attrs) for name in values(n // 2, "%p")]
    return [op for pair in zip(chain(n // 2), ops, strict=True) for op in pair]


def flex(n: int) -> list[Op]:
    attrs = 'custom_code = "FlexNeg", custom_option = #tfl<const_bytes : "0x">'
    return [
        op._replace(name="tfl.custom", attrs=attrs) if i % 2 else op
        for i, op in enumerate(chain(n, name="tfl.neg"))
    ]


OPS: dict[str, Callable[[int], list[Op]]] = {
    "chain": chain,
    "identities": lambda n: chain(n, name="tf.Identity"),
    "unknown": lambda n: chain(n, name="tf.Unknown"),
    "uses": lambda n: fan(n, lambda i: f"a = {i}"),
    "equal-uses": lambda n: fan(n, lambda _: ""),
    "operands": lambda n: [Op("tf.Neg", ["%x"], ["%w"]), gather(["%w"] * n)],
    "results": lambda n: [Op("tf.IdentityN", ["%x"] * n, values(n)), gather(values(n))],
    "attributes": lambda n: chain(2, lambda _: join(f"a{i} = {i}" for i in range(n, 0, -1))),
    "constants": lambda n: [
        *(Op("tf.Const", [], [v], f"value = dense<{v[2:]}.0> : {T}") for v in values(n)),
        gather(values(n)),
    ],
    "one-variable": lambda n: variables(n, 1),
    "variables": lambda n: variables(n, n // 3),
    "variables-and-unknowns": lambda n: variables(n, n // 3, "tf.Unknown"),
    "two-devices": lambda n: chain(n, lambda i: DEVICE.format(i % 2)),
    "devices": lambda n: fan(n, DEVICE.format),
    "one-cluster": lambda n: clusters(n, 1),
    "clusters": lambda n: clusters(n, n // 4),
    "mixed-clusters": lambda n: clusters(n, n // 4, spread=True),
    "compiles": compiles,
    "lite": lambda n: (
        [op._replace(name="tfl.neg") for op in fan(n, lambda _: "")[:-1]]
        + [gather(values(n))._replace(name="tfl.add_n")]
    ),
    "flex": flex,
}

# Functions around such a list.


def in_function(ops: list[Op]) -> str:
    return function(lines(map(plain, ops)))


def graph(nodes: str, fetches: list[str]) -> str:
    kinds = join([T] + [CONTROL] * (len(fetches) - 1))
    body = f"{nodes}\ntf_executor.fetch {join(fetches)} : {kinds}"
    return function(f"%z = tf_executor.graph {{\n{body}\n}}", result="%z")


def in_islands(ops: list[Op]) -> str:
    nodes = lines(
        f"{join([*op.results, f'%c{i}'])} = tf_executor.island wraps {generic(op)}"
        for i, op in enumerate(ops)
    )
    return graph(nodes, ["%y", *(f"%c{i}" for i, op in enumerate(ops) if not op.results)])


def island(body: str, result: str) -> str:
    text = f"%i, %c = tf_executor.island {{\n{body}\ntf_executor.yield {result} : {T}\n}}"
    return graph(text, ["%i", "%c"])


def returning(ops: list[Op]) -> str:
    return f"{{\n{lines(map(plain, ops))}tf_device.return %y : {T}\n}}"


def in_launch(ops: list[Op]) -> str:
    launch = Op("tf_device.launch", [], ["%l"], DEVICE.format(0))
    return island(plain(launch, f"({returning(ops)})"), "%l")


def in_cluster(ops: list[Op]) -> str:
    outside = [op for op in ops if op.name == "tf.VarHandleOp"]
    inside = f"({returning(ops[len(outside) :])})"
    cluster = plain(Op("tf_device.cluster", [], ["%l"]), inside)
    return function(lines(map(plain, outside)) + cluster, result="%l")


def in_replicate(ops: list[Op], replicas: int = 2) -> str:
    return island(
        f"%l:{replicas} = tf_device.replicate {{n = {replicas} : i32}} {returning(ops)}", "%l#0"
    )


def loop(
    inputs: list[str], results: list[str], args: list[str], body: str, yields: list[str]
) -> str:
    head = f"{{\n^bb0({declare(args)}):\n"
    test = f'%more = "tf.More"() {{is_stateless = true}} : () -> {BOOL}\n'
    test += f'"tf.Yield"(%more) : ({BOOL}) -> ()\n}}'
    step = f"{body}\n{plain(Op('tf.Yield', yields, []))}\n}}"
    op = Op("tf.WhileRegion", inputs, results, "is_stateless = false")
    return plain(op, f"({head}{test}, {head}{step})")


def in_loop(ops: list[Op]) -> str:
    return function(loop(["%x"], ["%l"], ["%a"], lines(map(plain, ops)), ["%y"]), result="%l")


FORMS: dict[str, Callable[[list[Op]], str]] = {
    "function": in_function,
    "islands": in_islands,
    "island": lambda ops: island(lines(map(plain, ops)), "%y"),
    "launch": in_launch,
    "cluster": in_cluster,
    "replicate": in_replicate,
    "loop": in_loop,
}

# Whole modules.


def call(callee: str, operand: str = "%x", result: str = "%y") -> Op:
    attrs = f'f = @{callee}, config = "", config_proto = "", executor_type = ""'
    return Op("tf.StatefulPartitionedCall", [operand], [result], attrs)


def call_chain(n: int, form: Callable[[list[Op]], str], last: Op) -> str:
    def link(i: int) -> str:
        op = call(f"f{i + 1}") if i + 1 < n else last
        return form([op]).replace("@main", f"private @f{i}")

    return form([call("f0")]) + lines(map(link, range(n)))


def calls(n: int, count: int, form: Callable[[list[Op]], str]) -> str:
    ops = [call(f"f{i % count}", op.operands[0], op.results[0]) for i, op in enumerate(chain(n))]
    callee = form(variables(n // count + 3, n // count // 3 + 1))
    return form(ops) + lines(callee.replace("@main", f"private @f{i}") for i in range(count))


def blocks(n: int, target: Callable[[int], int]) -> str:
    body = lines(
        f"^b{i}:\n{plain(Op('tf.Neg', ['%y'], [f'%v{i}']))}\n"
        f"cf.cond_br %p, ^b{i + 1}, ^b{target(i)}"
        for i in range(n)
    )
    entry = f"%p = arith.constant true\n{plain(chain(1)[0])}\ncf.br ^b0\n"
    return function(f"{entry}{body}^b{n}:")


def signature(n: int) -> str:
    names = values(n)
    body = f"cf.br ^b({join(names)} : {types(names)})\n^b({declare(values(n, '%w'))}):\n"
    args = join(f'{name}: {T} {{tf.name = "{name}"}}' for name in names)
    body += f"return {join(names)} : {types(names)}"
    return f"func.func @main({args}) -> ({types(names)}) {{\n{body}\n}}"


def wide_loop(n: int, used: int) -> str:
    args, steps = values(n, "%a"), values(n, "%s")
    body = lines(plain(Op("tf.Neg", [args[i - 1]], [steps[i]])) for i in range(n))
    ops = [Op("tf.Neg", ["%x"], ["%w"]), gather([*values(used), "%x"])]
    return function(
        lines([plain(ops[0]), loop(["%w"] * n, values(n), args, body, steps), plain(ops[1])])
    )


def functional_loops(count: int, width: int) -> str:
    attrs = "cond = @cond, body = @body, is_stateless = false"
    ops = [Op("tf.While", ["%x"] * width, values(width, f"%l{i}_"), attrs) for i in range(count)]
    args = values(width, "%a")
    return (
        in_function([*ops, gather([op.results[0] for op in ops])])
        + f"func.func private @cond({declare(args)}) -> {T} {{\nreturn %a0 : {T}\n}}\n"
        + f"func.func private @body({declare(args)}) -> ({types(args)}) {{\n"
        + f"return {join(args[1:] + args[:1])} : {types(args)}\n}}\n"
    )


def branches(n: int) -> str:
    arm = f"{{\n{plain(chain(1)[0])}\n{plain(Op('tf.Yield', ['%y'], []))}\n}}"
    index = '%i = "tf.Index"() : () -> tensor<i32>\n'
    case = f'%l = "tf.CaseRegion"(%i) ({join([arm] * n)}) {{is_stateless = false}}'
    return function(f"{index}{case} : (tensor<i32>) -> {T}", result="%l")


def lanes(n: int) -> str:
    op = Op("tf_device.parallel_execute", [], values(n, "%l"))
    return island(plain(op, f"({join([returning(chain(1))] * n)})"), "%l0")


def controls(n: int, waits_for: Callable[[int], Iterable[int]]) -> str:
    nodes = lines(
        f"%c{i} = tf_executor.island({join(f'%c{j}' for j in waits_for(i))}) wraps "
        + generic(Op("tf.NoOp", [], []))
        for i in range(n)
    )
    return graph(nodes, ["%x", f"%c{n - 1}"])


def switches(n: int) -> str:
    nodes = f'%p, %c = tf_executor.island wraps "tf.Test"() : () -> {BOOL}\n' + lines(
        f"%s{i}:3 = tf_executor.Switch {f'%m{i - 1}#0' if i else '%x'}, %p : {T}\n"
        f"%t{i}:2 = tf_executor.island wraps {generic(Op('tf.Neg', [f'%s{i}#0'], ['%t']))}\n"
        f"%m{i}:3 = tf_executor.Merge %t{i}#0, %s{i}#1 : {T}"
        for i in range(n // 3)
    )
    return graph(nodes, [f"%m{n // 3 - 1}#0"])


def nest(depth: int, wrap: Callable[[int], str], ops: list[Op]) -> str:
    """`wrap` gives a level, which defines %n and has `$` where the next and its result go."""
    levels = [wrap(i).split("$") for i in range(depth)]
    inner = ["%y", *(f"%n{i}" for i in range(depth - 1, 0, -1))]
    return function(
        "".join(level[0] for level in levels)
        + lines(map(plain, ops))
        + "".join(
            f"{level[1]}{name}{level[2]}\n" for level, name in zip(levels[::-1], inner, strict=True)
        ),
        result="%n0",
    )


def launch_level(i: int) -> str:
    launch = Op("tf_device.launch", [], [f"%n{i}"], DEVICE.format(i % 2))
    return plain(launch, f"({{\n$tf_device.return $ : {T}\n}})")


def loop_level(i: int) -> str:
    return loop(["%x"], [f"%n{i}"], [f"%a{i}"], "$", ["$"])


def graph_level(i: int) -> str:
    return (
        f"%n{i} = tf_executor.graph {{\n%i{i}:2 = tf_executor.island {{\n"
        f"$tf_executor.yield $ : {T}\n}}\ntf_executor.fetch %i{i}#0 : {T}\n}}"
    )


def aliases(n: int) -> str:
    ops = lines(f"{plain(op)} loc(#l{i})" for i, op in enumerate(chain(n)))
    return function(ops) + lines(f'#l{i} = loc("node"("f":{i}:1))' for i in range(n))


def attribute(text: str) -> str:
    return in_islands(chain(1, lambda _: f"a = {text}"))


def composed(form: Callable[[list[Op]], str], ops: Callable[[int], list[Op]], n: int) -> str:
    return form(ops(n))


UNKNOWN = Op("tf.Unknown", ["%x"], ["%y"])

SHAPES: dict[str, Callable[[int], str]] = {
    f"{ops}-in-{form}": partial(composed, FORMS[form], OPS[ops]) for ops in OPS for form in FORMS
} | {
    "functions": lambda n: lines(function("", f"@f{i}", "%x") for i in range(n)),
    "graphs": lambda n: lines(
        in_islands(clusters(1, 1)).replace("@main", f"@f{i}") for i in range(n // 4)
    ),
    "modules": lambda n: lines(
        f"module @m{i} {{\n{in_function(chain(1))}}}" for i in range(n // 2)
    ),
    "call-depth": lambda n: call_chain(n // 2, in_function, UNKNOWN),
    "call-depth-in-islands": lambda n: call_chain(n // 4, in_islands, UNKNOWN),
    "call-depth-in-clusters": lambda n: call_chain(n // 4, in_cluster, UNKNOWN),
    "recursion": lambda n: call_chain(n // 2, in_function, call("f0")),
    "callees": lambda n: calls(n // 8, n // 8, in_function),
    "callers": lambda n: calls(n // 2, 1, in_function),
    "callers-in-islands": lambda n: calls(n // 2, 1, in_islands),
    "callers-in-cluster": lambda n: calls(n // 2, 1, in_cluster),
    "blocks": lambda n: blocks(n // 2, lambda i: i + 1),
    "predecessors": lambda n: blocks(n // 2, lambda _: 0),
    "back-edges": lambda n: blocks(n // 2, lambda i: i // 2),
    "arguments": signature,
    "live-loop-values": lambda n: wide_loop(n // 2, 1),
    "dead-loop-values": lambda n: wide_loop(n // 2, 0),
    "functional-loop-values": lambda n: functional_loops(1, n),
    "functional-loops": lambda n: functional_loops(n // 2, 2),
    "loops": lambda n: function(
        lines(loop(op.operands, op.results, ["%a"], "", ["%a"]) for op in chain(n // 4))
    ),
    "branches": lambda n: branches(n // 2),
    "lanes": lambda n: lanes(n // 2),
    "replicas": lambda n: in_replicate(chain(1), n // 2),
    "control-chain": lambda n: controls(n, lambda i: range(max(i - 2, 0), i)),
    "control-operands": lambda n: controls(n, lambda i: range(i if i == n - 1 else 0)),
    "control-uses": lambda n: controls(n, lambda i: range(i if i == n - 1 else min(i, 1))),
    "switches": switches,
    "nested-launches": lambda n: nest(
        min(n // 10, 4000), launch_level, fan(n, lambda i: f"a = {i}")
    ),
    "nested-loops": lambda n: nest(min(n // 10, 4000), loop_level, variables(n, 3)),
    "nested-graphs": lambda n: nest(min(n // 20, 2000), graph_level, chain(n)),
    "one-line": lambda n: in_islands(variables(n, 3)).replace("\n", " "),
    "errors-on-one-line": lambda n: " ".join(f"func.func @f{i}()" for i in range(n)),
    "old-spellings": lambda n: " ".join(f"func @f{i}(!tf.string) -> i1" for i in range(n)),
    "dumps": lambda n: lines(
        f"// -----// IR Dump After A //----- //\n{function('', result='%x')}" for _ in range(n // 4)
    ),
    "aliases": aliases,
    "fused-locations": lambda n: function(
        f"{plain(UNKNOWN)} loc(fused[{join(f'{chr(34)}n{i}{chr(34)}' for i in range(n))}])"
    ),
    "long-name": lambda n: in_islands(chain(1, name="tf." + "A" * 100 * n)),
    "array": lambda n: attribute(f"[{join(map(str, range(n)))}]"),
    "elements": lambda n: attribute(f"dense<[{join(map(str, range(n)))}]> : tensor<{n}xi32>"),
    "rank": lambda n: attribute(f"tensor<{'1x' * n}f32>"),
}
