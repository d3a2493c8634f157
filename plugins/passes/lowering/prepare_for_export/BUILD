load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-prepare-for-export",
    deps = [
        "//plugins/lib:branches",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:effect_order",
        "//plugins/lib/nodes:names",
    ],
)
