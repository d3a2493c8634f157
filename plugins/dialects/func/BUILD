load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "func",
    deps = [
        "//plugins/lib/ir:syntax",
        "//plugins/lib/ir:type_checks",
    ],
)
