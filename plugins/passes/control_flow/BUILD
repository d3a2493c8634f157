load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "control_flow",
    plugins = [
        "//plugins/passes/control_flow/functionalize:functionalize-control-flow",
        "//plugins/passes/control_flow/prune_loops:prune-loops",
        "//plugins/passes/control_flow/remove_unused_while_results:tf-remove-unused-while-results",
        "//plugins/passes/control_flow/to_functional:tf-region-control-flow-to-functional",
        "//plugins/passes/control_flow/to_regions:tf-functional-control-flow-to-regions",
    ],
    visibility = ["//plugins:__pkg__"],
)
