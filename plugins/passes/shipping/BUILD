load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "shipping",
    plugins = [
        "//plugins/passes/shipping/cut",
        "//plugins/passes/shipping/fold_batch_norms:fold-batch-norms",
        "//plugins/passes/shipping/fold_for_inference:fold-for-inference",
        "//plugins/passes/shipping/optimize_for_inference:optimize-for-inference",
        "//plugins/passes/shipping/report_size:report-size",
        "//plugins/passes/shipping/set_input_shapes:set-input-shapes",
        "//plugins/passes/shipping/simplify_for_inference:simplify-for-inference",
        "//plugins/passes/shipping/simplify_graph:simplify-graph",
        "//plugins/passes/shipping/strip_debug_ops:strip-debug-ops",
        "//plugins/passes/shipping/strip_default_attributes:strip-default-attributes",
        "//plugins/passes/shipping/strip_devices:strip-devices",
    ],
    visibility = ["//plugins:__pkg__"],
)
