load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "isolate-compiled-programs",
    deps = ["//plugins/passes/bridge/lib"],
)
