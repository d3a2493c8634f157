load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-annotate-dynamic-shape-inputs",
    deps = ["//plugins/passes/bridge/lib"],
)
