load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "ir",
    visibility = ["//core/text:__pkg__"],
    deps = ["//core/support"],
)
