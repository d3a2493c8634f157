load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "loops",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = ["loops.h"],
    ),
    hdrs = ["loops.h"],
    visibility = ["//plugins:__subpackages__"],
    deps = [
        "//plugins/lib:lanes",
        "//plugins/lib:phrases",
        "//plugins/lib/nodes:names",
    ],
)
