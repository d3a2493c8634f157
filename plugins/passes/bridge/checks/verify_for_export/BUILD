load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-verify-for-export",
    deps = ["//plugins/passes/bridge/lib"],
)
