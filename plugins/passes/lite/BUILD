load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "lite",
    plugins = [
        "//plugins/passes/lite/pin_ops_with_side_effects:tfl-pin-ops-with-side-effects",
    ],
    visibility = ["//plugins:__pkg__"],
)
