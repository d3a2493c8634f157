load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-sharding-identification",
    deps = ["//plugins/passes/bridge/lib"],
)
