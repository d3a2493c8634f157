load("//tools/build_defs:plugin.bzl", "holm_plugin_set")

holm_plugin_set(
    name = "clustering",
    plugins = [
        "//plugins/passes/clustering/device_cluster_formation:tf-device-cluster-formation",
        "//plugins/passes/clustering/tpu_cluster_formation:tf-tpu-cluster-formation",
    ],
    visibility = ["//plugins:__pkg__"],
)
