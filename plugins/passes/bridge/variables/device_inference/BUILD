load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-resource-device-inference",
    deps = ["//plugins/passes/bridge/lib"],
)
