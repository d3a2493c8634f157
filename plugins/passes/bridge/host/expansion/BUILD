load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-host-computation-expansion",
    deps = ["//plugins/passes/bridge/lib"],
)
