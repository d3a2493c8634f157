load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "file-kinds",
    deps = ["//plugins/lib:byte_order_mark"],
)
