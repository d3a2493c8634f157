load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "fan_out",
    srcs = ["fan_out.c"],
    hdrs = ["fan_out.h"],
    visibility = ["//plugins/passes/lowering:__subpackages__"],
    deps = ["//plugins/sdk"],
)
