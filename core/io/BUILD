load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "io",
    deps = ["//core/loader"],
)
