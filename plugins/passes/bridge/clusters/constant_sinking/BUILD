load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-device-constant-sinking",
    deps = ["//plugins/passes/bridge/lib"],
)
