load("//tools/build_defs:cc.bzl", "holm_core_layer")

holm_core_layer(
    name = "support",
    visibility = ["//core/ir:__pkg__"],
    deps = [
        "//core:api",
        "//third_party/abseil:shim",
    ],
)
