load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "rewrite",
    visibility = ["//core/pass:__pkg__"],
    deps = ["//core/verify"],
)
