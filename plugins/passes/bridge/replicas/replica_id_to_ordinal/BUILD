load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-replica-id-to-device-ordinal",
    deps = ["//plugins/passes/bridge/lib"],
)
