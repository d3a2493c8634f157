load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-convert-to-legacy-compile-and-replicate-attributes",
    deps = ["//plugins/passes/bridge/lib"],
)
