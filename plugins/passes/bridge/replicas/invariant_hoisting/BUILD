load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-replicate-invariant-op-hoisting",
    deps = ["//plugins/passes/bridge/lib"],
)
