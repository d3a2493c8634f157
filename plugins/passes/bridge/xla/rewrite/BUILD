load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-xla-rewrite",
    deps = ["//plugins/passes/bridge/lib"],
)
