load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "cse",
    deps = [
        "//plugins/lib:dead_ops",
        "//plugins/lib:declared_effects",
        "//plugins/lib:equivalence",
        "//plugins/lib:hash",
        "//plugins/lib:significant_attrs",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:names",
    ],
)
