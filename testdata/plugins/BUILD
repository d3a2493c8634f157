# Plugins as someone outside Holm would write them: one of each kind.

load("//tools/build_defs:holm.bzl", "holm_plugin", "holm_test")

package(default_visibility = ["//visibility:public"])

WARNINGS = [
    "-Wall",
    "-Wextra",
]

[
    holm_plugin(
        name = name,
        srcs = [name + ".c"],
        copts = WARNINGS,
        version = "1.2.3",
    )
    for name in [
        "census",
        "clip",
        "careless",
        "expand",
        "faulty",
        "folder",
        "hoist",
        "miscompile",
        "names",
        "peephole",
        "retype",
        "saboteur",
        "square_root",
        "stamp",
        "toy_loop",
        "units",
        "watcher",
        "widen",
    ]
]

holm_test(
    name = "pass_test",
    src = "pass_test.mlir",
    plugins = [":stamp"],
)

holm_test(
    name = "analysis_test",
    src = "analysis_test.mlir",
    plugins = [
        ":census",
        ":stamp",
    ],
)

holm_test(
    name = "dialect_test",
    src = "dialect_test.mlir",
    plugins = [":units"],
)

holm_test(
    name = "rewrite_test",
    src = "rewrite_test.mlir",
    plugins = [":peephole"],
)

holm_test(
    name = "control_flow_test",
    src = "control_flow_test.mlir",
    plugins = [
        ":saboteur",
        ":toy_loop",
    ],
)

holm_test(
    name = "widen_test",
    src = "widen_test.mlir",
    plugins = [
        ":toy_loop",
        ":widen",
    ],
)

holm_test(
    name = "hoist_test",
    src = "hoist_test.mlir",
    plugins = [
        ":hoist",
        ":toy_loop",
    ],
)

holm_test(
    name = "inline_test",
    src = "inline_test.mlir",
    plugins = [":expand"],
)

holm_test(
    name = "format_test",
    src = "format_test.mlir",
    plugins = [":names"],
)

holm_test(
    name = "directory_test",
    src = "directory_test.mlir",
    plugins = [":folder"],
)

holm_test(
    name = "careless_test",
    src = "careless_test.mlir",
    plugins = [":careless"],
    tools = ["//tools:holm-plugin"],
)

holm_test(
    name = "dumps_test",
    src = "dumps_test.mlir",
    plugins = [":faulty"],
)

holm_test(
    name = "faulty_test",
    src = "faulty_test.mlir",
    plugins = [":faulty"],
)

holm_test(
    name = "instrument_test",
    src = "instrument_test.mlir",
    plugins = [
        ":stamp",
        ":watcher",
    ],
)

holm_test(
    name = "translation_test",
    src = "translation_test.mlir",
    plugins = [":names"],
)

[
    holm_test(
        name = "fault_" + src.rpartition("/")[2].rpartition(".")[0] + "_test",
        src = src,
        plugins = [":saboteur"],
    )
    for src in glob(["faults/*.mlir"])
]

holm_test(
    name = "signature_test",
    src = "signature_test.mlir",
    plugins = [":clip"],
)

holm_test(
    name = "rules_test",
    src = "rules_test.mlir",
    plugins = [":square_root"],
)

holm_test(
    name = "types_test",
    src = "types_test.mlir",
    plugins = [":retype"],
)

holm_test(
    name = "miscompile_test",
    src = "miscompile_test.mlir",
    plugins = [":miscompile"],
)
