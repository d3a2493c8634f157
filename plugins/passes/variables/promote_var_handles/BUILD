load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-promote-var-handles-to-args",
    deps = ["//plugins/passes/variables/lib"],
)
