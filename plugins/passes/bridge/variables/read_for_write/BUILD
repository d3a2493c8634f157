load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-resource-read-for-write",
    deps = ["//plugins/passes/bridge/lib"],
)
