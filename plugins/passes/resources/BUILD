load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "resources",
    plugins = [
        "//plugins/passes/resources/resource_op_lifting:tf-resource-op-lifting",
    ],
    visibility = ["//plugins:__pkg__"],
)
