load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "quantization",
    plugins = [
    ],
    visibility = ["//plugins:__pkg__"],
)
