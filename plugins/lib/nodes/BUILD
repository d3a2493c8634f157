load("//tools/build_defs:cc.bzl", "holm_c_library")

package(default_visibility = ["//plugins:__subpackages__"])

holm_c_library(
    name = "names",
    srcs = ["names.c"],
    hdrs = ["names.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "effect_order",
    srcs = ["effect_order.c"],
    hdrs = ["effect_order.h"],
    deps = [
        ":names",
        "//plugins:api",
        "//plugins/lib:branches",
    ],
)

holm_c_library(
    name = "edges",
    srcs = [
        "remember.c",
        "restore.c",
        "source_order.c",
    ],
    hdrs = [
        "edges.h",
        "source_order.h",
    ],
    deps = [
        ":effect_order",
        ":names",
        "//plugins:api",
        "//plugins/lib:declared_effects",
        "//plugins/lib:islands",
        "//plugins/lib:location_names",
    ],
)
