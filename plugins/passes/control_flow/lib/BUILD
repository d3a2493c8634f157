load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "carried_attrs",
    srcs = ["carried_attrs.c"],
    hdrs = ["carried_attrs.h"],
    visibility = ["//plugins/passes/control_flow:__subpackages__"],
    deps = ["//plugins/sdk"],
)
