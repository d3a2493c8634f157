load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "views",
    deps = [
        "//plugins/lib/ir:op_census",
    ],
)
