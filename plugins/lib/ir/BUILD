# What the bundled dialects and views share.

load("//tools/build_defs:cc.bzl", "holm_c_library")

package(default_visibility = [
    "//plugins/dialects:__subpackages__",
    "//plugins/fallbacks:__subpackages__",
    "//plugins/formats:__subpackages__",
    "//plugins/instruments:__subpackages__",
    "//plugins/lib/proto:__pkg__",
])

holm_c_library(
    name = "op_census",
    srcs = ["op_census.c"],
    hdrs = ["op_census.h"],
    deps = ["//plugins/sdk"],
)

holm_c_library(
    name = "syntax",
    srcs = ["syntax.c"],
    hdrs = ["syntax.h"],
    deps = ["//plugins/sdk"],
)

holm_c_library(
    name = "type_checks",
    srcs = ["type_checks.c"],
    hdrs = [
        "type_checks.h",
        "type_views.h",
    ],
    deps = ["//plugins/sdk"],
)
