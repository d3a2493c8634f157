load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-promote-resources-to-args",
    deps = ["//plugins/passes/variables/lib"],
)
