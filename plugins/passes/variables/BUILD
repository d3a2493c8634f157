load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "variables",
    plugins = [
        "//plugins/passes/variables/freeze_assets:tf-saved-model-freeze-assets",
        "//plugins/passes/variables/freeze_global_tensors:tf-saved-model-freeze-global-tensors",
        "//plugins/passes/variables/optimize_global_tensors:tf-saved-model-optimize-global-tensors",
        "//plugins/passes/variables/promote_resources:tf-promote-resources-to-args",
        "//plugins/passes/variables/promote_var_handles:tf-promote-var-handles-to-args",
        "//plugins/passes/variables/references_to_resources:tf-readonly-references-to-resources",
    ],
    visibility = ["//plugins:__pkg__"],
)
