# The reader of TensorFlow's checkpoints. It is a library, and no plugin.

load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "checkpoint",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = [
            "checkpoint.h",
            "crc32c.h",
        ],
    ),
    hdrs = [
        "checkpoint.h",
        "crc32c.h",
    ],
    visibility = [
        "//plugins:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//plugins/formats/graphdef:message",
        "//plugins/sdk",
    ],
)
