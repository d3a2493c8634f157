load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "reduce",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//tools:__pkg__"],
    deps = [
        "//plugins/sdk",
        "//tools/lib",
    ],
)
