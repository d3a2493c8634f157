load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf",
    deps = [
        "//plugins/lib:lanes",
        "//plugins/lib:type_checks",
        "//plugins/lib:type_compat",
        "//plugins/lib/nodes:names",
    ],
)
