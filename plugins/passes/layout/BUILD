load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "layout",
    plugins = [
        "//plugins/passes/layout/assignment:tf-layout-assignment",
        "//plugins/passes/layout/move_transposes:tf-move-transposes",
        "//plugins/passes/layout/optimization:tf-layout-optimization",
    ],
    visibility = ["//plugins:__pkg__"],
)
