load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "lite",
    plugins = [
        "//plugins/passes/lite/order_tflite:order-tflite",
        "//plugins/passes/lite/partitioned_topological_sort:tfl-partitioned-topological-sort",
        "//plugins/passes/lite/pin_ops_with_side_effects:tfl-pin-ops-with-side-effects",
        "//plugins/passes/lite/report_partitions:tfl-report-partitions",
        "//plugins/passes/lite/to_tf:tfl-to-tf",
    ],
    visibility = ["//plugins:__pkg__"],
)
