load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-device-mark-input-output-aliases",
    deps = ["//plugins/passes/bridge/lib"],
)
