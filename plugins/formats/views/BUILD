load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "views",
    deps = [
        "//plugins/lib:hash",
        "//plugins/lib:op_census",
        "//plugins/lib:text_buffer",
    ],
)
