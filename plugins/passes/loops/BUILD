load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "loops",
    plugins = [
        "//plugins/passes/loops/code_motion:loop-invariant-code-motion",
        "//plugins/passes/loops/drop_shape_invariant:tf-drop-while-shape-invariant",
        "//plugins/passes/loops/hoist_invariant:tf-hoist-loop-invariant",
    ],
    visibility = ["//plugins:__pkg__"],
)
