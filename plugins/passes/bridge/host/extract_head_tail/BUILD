load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-extract-head-tail-outside-compilation",
    deps = ["//plugins/passes/bridge/lib"],
)
