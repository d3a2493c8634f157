load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "lib",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//plugins/passes/bridge:__subpackages__"],
    deps = ["//plugins/sdk"],
)
