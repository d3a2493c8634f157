load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "pass",
    visibility = ["//core/loader:__pkg__"],
    deps = ["//core/rewrite"],
)
