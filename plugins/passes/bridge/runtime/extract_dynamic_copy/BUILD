load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-extract-tpu-copy-with-dynamic-shape-op",
    deps = ["//plugins/passes/bridge/lib"],
)
