load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "lib",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//core:api",
        "//core/io",
        "//core/ir",
        "//core/loader",
        "//core/support",
        "//plugins/lib/base:whole_file",
        "@holm_zlib//:zlib",
    ],
)
