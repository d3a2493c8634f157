load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-embedding-pipelining",
    deps = ["//plugins/passes/bridge/lib"],
)
