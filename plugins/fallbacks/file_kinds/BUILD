load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "file-kinds",
    deps = ["//plugins/lib/base:byte_order_mark"],
)
