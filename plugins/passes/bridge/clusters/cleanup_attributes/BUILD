load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-cleanup-cluster-attributes",
    deps = ["//plugins/passes/bridge/lib"],
)
