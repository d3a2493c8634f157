load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "lib",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//core:api",
        "//plugins/lib/base:whole_file",
        "@holm_zlib//:zlib",
    ],
)
