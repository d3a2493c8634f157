load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "verify-clustering-pass",
    deps = ["//plugins/passes/bridge/lib"],
)
