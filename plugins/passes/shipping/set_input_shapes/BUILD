load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "set-input-shapes",
    deps = ["//plugins/passes/shipping/lib"],
)
