load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-device-decompose-resource-ops",
    deps = ["//plugins/passes/bridge/lib"],
)
