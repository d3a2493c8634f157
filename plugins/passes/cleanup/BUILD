load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "cleanup",
    plugins = [
        "//plugins/passes/cleanup/canonicalize",
        "//plugins/passes/cleanup/cse",
        "//plugins/passes/cleanup/strip_tf_attributes:tf-strip-tf-attributes",
        "//plugins/passes/cleanup/symbol_dce:symbol-dce",
    ],
    visibility = ["//plugins:__pkg__"],
)
