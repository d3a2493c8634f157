load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "canonicalize",
    deps = [
        "//plugins/lib:dead_ops",
        "//plugins/lib:hash",
        "//plugins/lib:significant_attrs",
        "//plugins/lib/loops",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:names",
    ],
)
