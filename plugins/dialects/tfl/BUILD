load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tfl",
    deps = [
        "//plugins/lib:syntax",
        "//plugins/lib:type_checks",
    ],
)
