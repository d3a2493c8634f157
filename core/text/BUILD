load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "text",
    visibility = ["//core/verify:__pkg__"],
    deps = ["//core/ir"],
)
