load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-xla-broadcast",
    deps = ["//plugins/passes/bridge/lib"],
)
