load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "shapes",
    plugins = [
        "//plugins/passes/shapes/sccp",
        "//plugins/passes/shapes/shape_inference:tf-shape-inference",
        "//plugins/passes/shapes/standard_pipeline:tf-standard-pipeline",
    ],
    visibility = ["//plugins:__pkg__"],
)
