load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-embedding-program-key",
    deps = ["//plugins/passes/bridge/lib"],
)
