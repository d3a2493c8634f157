load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "run",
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
