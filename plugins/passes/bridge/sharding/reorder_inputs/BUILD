load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-reorder-replicate-partitioned-inputs",
    deps = ["//plugins/passes/bridge/lib"],
)
