load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-variable-runtime-reformatting",
    deps = ["//plugins/passes/bridge/lib"],
)
