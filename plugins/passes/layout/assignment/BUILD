load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-layout-assignment",
    deps = ["//plugins/passes/layout/lib"],
)
