load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "tpu",
    plugins = [
        "//plugins/passes/tpu/canonicalize_attributes:tf-canonicalize-compile-and-replicate-attributes",
        "//plugins/passes/tpu/colocate_splits:tf-tpu-colocate-splits",
        "//plugins/passes/tpu/device_propagation:tf-tpu-device-propagation",
        "//plugins/passes/tpu/island_coarsening:tf-executor-tpu-v1-island-coarsening",
        "//plugins/passes/tpu/island_inlining:tf-executor-tpu-v1-island-inlining",
        "//plugins/passes/tpu/island_outlining:tf-executor-tpu-v1-island-outlining",
        "//plugins/passes/tpu/move_compile_to_front:tf-move-tpu-compile-to-front",
        "//plugins/passes/tpu/outline_tpu_v1:outline-tpu-v1",
    ],
    visibility = ["//plugins:__pkg__"],
)
