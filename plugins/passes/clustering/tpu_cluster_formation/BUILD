load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-tpu-cluster-formation",
    deps = [
        "//plugins/lib:clustering",
        "//plugins/lib:device_name",
        "//plugins/lib:lazy_sequence",
        "//plugins/lib:numbers",
        "//plugins/lib:stand_in",
        "//plugins/lib:type_compat",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:names",
    ],
)
