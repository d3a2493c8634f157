load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-decompose-reduce-dataset",
    deps = ["//plugins/passes/bridge/lib"],
)
