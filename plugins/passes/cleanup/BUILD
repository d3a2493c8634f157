load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "cleanup",
    plugins = [
    ],
    visibility = ["//plugins:__pkg__"],
)
