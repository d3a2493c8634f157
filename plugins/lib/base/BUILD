# Files and bytes. Passes cannot see any of plugins/lib.

load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "byte_order_mark",
    hdrs = ["byte_order_mark.h"],
    visibility = [
        "//plugins/dialects:__subpackages__",
        "//plugins/fallbacks:__subpackages__",
        "//plugins/formats:__subpackages__",
        "//plugins/instruments:__subpackages__",
    ],
    deps = ["//plugins/sdk"],
)

holm_c_library(
    name = "whole_file",
    srcs = [
        "file_access.c",
        "whole_file.c",
    ],
    hdrs = [
        "file_access.h",
        "whole_file.h",
    ],
    visibility = [
        "//plugins/dialects:__subpackages__",
        "//plugins/fallbacks:__subpackages__",
        "//plugins/formats:__subpackages__",
        "//plugins/instruments:__subpackages__",
        "//tools/lib:__pkg__",
    ],
    deps = ["//core:api"],
)
