load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "lowering",
    plugins = [
        "//plugins/passes/lowering/device_attribute_to_launch:tf-device-attribute-to-launch",
        "//plugins/passes/lowering/launch_to_device_attribute:tf-launch-to-device-attribute",
        "//plugins/passes/lowering/parallel_execute_to_islands:tf-parallel-execute-to-islands",
        "//plugins/passes/lowering/prepare_for_export:tf-prepare-for-export",
        "//plugins/passes/lowering/replicate_to_island:tf-replicate-to-island",
    ],
    visibility = ["//plugins:__pkg__"],
)
