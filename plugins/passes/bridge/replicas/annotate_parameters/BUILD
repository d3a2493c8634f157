load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-annotate-parameter-replication",
    deps = ["//plugins/passes/bridge/lib"],
)
