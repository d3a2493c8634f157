load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-merge-control-flow",
    deps = ["//plugins/passes/bridge/lib"],
)
