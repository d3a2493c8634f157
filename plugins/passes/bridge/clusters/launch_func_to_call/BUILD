load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-device-convert-launch-func-to-tf-call",
    deps = ["//plugins/passes/bridge/lib"],
)
