load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "executor",
    plugins = [
        "//plugins/passes/executor/island_coarsening:tf-executor-island-coarsening",
        "//plugins/passes/executor/to_functional:tf-executor-to-functional-conversion",
        "//plugins/passes/executor/from_functional:tf-functional-to-executor-conversion",
        "//plugins/passes/executor/graph_pruning:tf-executor-graph-pruning",
    ],
    visibility = ["//plugins:__pkg__"],
)
