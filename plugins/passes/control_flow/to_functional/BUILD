load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-region-control-flow-to-functional",
    deps = [
        "//plugins/lib:carried_attrs",
        "//plugins/lib:lanes",
        "//plugins/lib:location_names",
        "//plugins/lib:type_compat",
        "//plugins/lib/nodes:names",
    ],
)
