load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "shapes",
    plugins = [
        "//plugins/passes/shapes/sccp",
        "//plugins/passes/shapes/shape_inference:tf-shape-inference",
    ],
    visibility = ["//plugins:__pkg__"],
)
