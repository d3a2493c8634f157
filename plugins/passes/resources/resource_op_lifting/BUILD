load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-resource-op-lifting",
    deps = [
        "//plugins/lib:declared_effects",
        "//plugins/lib:lanes",
        "//plugins/lib:stand_in",
        "//plugins/lib:type_compat",
    ],
)
