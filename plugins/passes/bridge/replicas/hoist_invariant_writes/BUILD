load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-hoist-replicate-invariant-resource-writes",
    deps = ["//plugins/passes/bridge/lib"],
)
