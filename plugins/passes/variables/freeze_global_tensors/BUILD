load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-saved-model-freeze-global-tensors",
    deps = ["//plugins/passes/variables/lib"],
)
