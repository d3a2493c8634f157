load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "fusion",
    plugins = [
        "//plugins/passes/fusion/broadcast_fold:tf-broadcast-fold",
        "//plugins/passes/fusion/fused_kernel_matcher:tf-fused-kernel-matcher",
        "//plugins/passes/fusion/optimize:tf-optimize",
    ],
    visibility = ["//plugins:__pkg__"],
)
