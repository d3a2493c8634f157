load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-colocate-composite-resource-ops",
    deps = ["//plugins/passes/bridge/lib"],
)
