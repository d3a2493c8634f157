load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-move-transposes",
    deps = ["//plugins/passes/layout/lib"],
)
