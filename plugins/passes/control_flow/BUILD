load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "control_flow",
    plugins = [
        "//plugins/passes/control_flow/remove_unused_while_results:tf-remove-unused-while-results",
    ],
    visibility = ["//plugins:__pkg__"],
)
