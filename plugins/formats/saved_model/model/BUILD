# What the meta graph of a module says of its graph: signatures, assets, and
# where in the checkpoint each variable is.

load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "model",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//plugins/formats:__subpackages__"],
    deps = [
        "//plugins/formats/checkpoint",
        "//plugins/formats/graphdef:message",
        "//plugins/formats/saved_model:fields",
        "//plugins/sdk",
    ],
)
