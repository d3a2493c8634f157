load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "lite",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//plugins:__subpackages__"],
    deps = ["//plugins:api"],
)
