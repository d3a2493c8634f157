load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "aliases",
    deps = [
        "//plugins/lib:device_name",
        "//plugins/lib:partition",
    ],
)
