load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "opt",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//tools:__subpackages__"],
    deps = ["//tools/lib"],
)
