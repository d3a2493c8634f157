load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "verify-effects",
    deps = [
        "//plugins/lib:declared_effects",
        "//plugins/lib:numbers",
        "//plugins/lib:significant_attrs",
        "//plugins/lib/nodes:effect_order",
        "//plugins/lib/nodes:names",
    ],
)
