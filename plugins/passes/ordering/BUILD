load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "ordering",
    plugins = [
        "//plugins/passes/ordering/break_up_islands:tf-executor-break-up-islands",
        "//plugins/passes/ordering/split_into_island_per_op:tf-executor-split-into-island-per-op",
        "//plugins/passes/ordering/update_control_dependencies:tf-executor-update-control-dependencies",
    ],
    visibility = ["//plugins:__pkg__"],
)
