load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-hoist-broadcast-read",
    deps = ["//plugins/passes/bridge/lib"],
)
