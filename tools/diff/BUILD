load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "diff",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//tools:__pkg__"],
    deps = ["//tools/lib"],
)
