load("//tools/build_defs:bundled.bzl", "bundled_plugin", "holm_tests")
load("//tools/build_defs:cc.bzl", "holm_c_library")
load("//tools/build_defs:holm.bzl", "holm_test")

# Messages in wire format, and what both directions know of GraphDefs.
holm_c_library(
    name = "message",
    srcs = glob(["message/*.c"]),
    hdrs = glob(["message/*.h"]),
    visibility = ["//plugins/formats:__subpackages__"],
    deps = [
        "//plugins/formats/protobuf:codec",
        "//plugins/lib/base:byte_order_mark",
        "//plugins/lib/proto",
        "//plugins/sdk",
    ],
)

holm_c_library(
    name = "import",
    srcs = glob(
        ["import/*"],
        exclude = ["import/import.h"],
    ),
    hdrs = ["import/import.h"],
    visibility = ["//plugins/formats:__subpackages__"],
    deps = [
        ":message",
        "//plugins/sdk",
    ],
)

holm_c_library(
    name = "export",
    srcs = glob(
        ["export/*"],
        exclude = [
            "export/export.h",
            "export/lent.h",
        ],
    ),
    hdrs = [
        "export/export.h",
        "export/lent.h",
    ],
    visibility = ["//plugins/formats:__subpackages__"],
    deps = [
        ":message",
        "//plugins/sdk",
    ],
)

bundled_plugin(
    name = "graphdef",
    deps = [
        ":export",
        ":import",
        ":message",
    ],
)

holm_tests(srcs = glob(["tests/*.pbtxt"]))

holm_test(
    name = "mutants_test",
    src = "tests/mutants.txt",
    data = glob(["tests/*.mlir"]),
    tools = ["//tools/fuzz:graphdef"],
)
