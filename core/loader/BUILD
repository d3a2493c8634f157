load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "loader",
    visibility = ["//core/io:__pkg__"],
    deps = ["//core/pass"],
)
