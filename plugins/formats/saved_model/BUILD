load("//tools/build_defs:bundled.bzl", "bundled_plugin", "holm_tests")
load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "fields",
    hdrs = ["fields.h"],
    visibility = [":__subpackages__"],
)

bundled_plugin(
    name = "saved_model",
    deps = [
        "//plugins/formats/graphdef:export",
        "//plugins/formats/graphdef:import",
        "//plugins/formats/graphdef:message",
        "//plugins/lib/base:whole_file",
    ],
)

holm_tests(srcs = glob(["tests/*.pbtxt"]))
