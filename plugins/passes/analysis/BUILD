load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "analysis",
    plugins = [
        "//plugins/passes/analysis/test_resource_alias_analysis:tf-test-resource-alias-analysis",
        "//plugins/passes/analysis/test_side_effect_analysis:tf-test-side-effect-analysis",
    ],
    visibility = ["//plugins:__pkg__"],
)
