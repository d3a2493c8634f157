# A workspace that uses each of Holm's public rules. .ci/consumers builds it.

load("@holm//tools/build_defs:holm.bzl", "holm_plugin_set", "holm_test", "holm_transform")
load("@rules_cc//cc:defs.bzl", "cc_test")

holm_plugin_set(
    name = "passes",
    plugins = [
        "//mypass",
        "@holm//plugins/passes/lite/pin_ops_with_side_effects:tfl-pin-ops-with-side-effects",
    ],
)

holm_transform(
    name = "shipped",
    srcs = glob(["models/*.mlir"]),
    flags = ["--mlir-print-op-generic"],
    passes = [
        "mypass",
        "tfl-pin-ops-with-side-effects",
    ],
    plugins = [":passes"],
)

holm_transform(
    name = "pinned",
    srcs = ["models/log.mlir"],
    passes = ["tfl-pin-ops-with-side-effects"],
    suffix = ".txt",
)

holm_test(
    name = "outputs_test",
    src = "outputs_test.txt",
    data = [
        ":pinned",
        ":shipped",
        "//mypass:mypass_package",
    ],
    tools = ["@holm//tools:holm-plugin"],
)

cc_test(
    name = "embed_test",
    size = "small",
    srcs = ["embed_test.c"],
    data = [
        "//mypass",
        "@holm//plugins:base",
    ],
    deps = ["@holm//core:holm"],
)
