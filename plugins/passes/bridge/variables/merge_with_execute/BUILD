load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-merge-variables-with-execute",
    deps = ["//plugins/passes/bridge/lib"],
)
