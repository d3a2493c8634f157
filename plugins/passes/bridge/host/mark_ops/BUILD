load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-mark-ops-for-outside-compilation",
    deps = ["//plugins/passes/bridge/lib"],
)
