load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "simplify-for-inference",
    deps = ["//plugins/passes/shipping/lib"],
)
