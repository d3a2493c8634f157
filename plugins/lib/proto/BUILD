# Writing TensorFlow's messages, for the model formats. It is the top layer of
# plugins/lib: it may use ir and base, and they cannot see it.

load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "proto",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    textual_hdrs = ["schema.inc"],
    visibility = ["//plugins/formats:__subpackages__"],
    deps = ["//plugins/sdk"],
)
