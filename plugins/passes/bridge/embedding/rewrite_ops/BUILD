load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-rewrite-tpu-embedding-ops",
    deps = ["//plugins/passes/bridge/lib"],
)
