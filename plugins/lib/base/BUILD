# Files and bytes. It is the lowest layer of plugins/lib, under ir and proto.
# Passes cannot see any of them.

load("//tools/build_defs:cc.bzl", "holm_c_library")

USERS = [
    "//plugins/dialects:__subpackages__",
    "//plugins/fallbacks:__subpackages__",
    "//plugins/formats:__subpackages__",
    "//plugins/instruments:__subpackages__",
    "//plugins/lib/ir:__pkg__",
    "//plugins/lib/proto:__pkg__",
]

package(default_visibility = USERS)

holm_c_library(
    name = "byte_order_mark",
    hdrs = ["byte_order_mark.h"],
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
    visibility = USERS + ["//tools/lib:__pkg__"],
    deps = ["//core:api"],
)
