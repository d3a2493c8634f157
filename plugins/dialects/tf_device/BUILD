load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf_device",
    deps = [
        "//plugins/lib:lanes",
        "//plugins/lib:syntax",
        "//plugins/lib:type_checks",
        "//plugins/lib:type_compat",
    ],
)
