load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "tpu",
    plugins = [
        "//plugins/passes/tpu/island_outlining:tf-executor-tpu-v1-island-outlining",
        "//plugins/passes/tpu/move_compile_to_front:tf-move-tpu-compile-to-front",
    ],
    visibility = ["//plugins:__pkg__"],
)
