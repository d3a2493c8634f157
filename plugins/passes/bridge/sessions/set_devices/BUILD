load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-set-devices",
    deps = ["//plugins/passes/bridge/lib"],
)
