load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-device-cluster-formation",
    deps = [
        "//plugins/lib:clustering",
        "//plugins/lib:conflicts",
        "//plugins/lib:idle_reads",
        "//plugins/lib:numbers",
    ],
)
