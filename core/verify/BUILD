load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "verify",
    visibility = ["//core/rewrite:__pkg__"],
    deps = ["//core/text"],
)
