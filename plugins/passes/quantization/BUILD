load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "quantization",
    plugins = [
        "//plugins/passes/quantization/merge_save_function:quant-merge-save-function-ops-to-main",
    ],
    visibility = ["//plugins:__pkg__"],
)
