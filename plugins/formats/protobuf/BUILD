load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:cc.bzl", "holm_c_library")

holm_c_library(
    name = "codec",
    hdrs = ["codec.h"],
    visibility = ["//plugins/formats:__subpackages__"],
    deps = ["//third_party/protobuf:types"],
)

bundled_plugin(
    name = "protobuf",
    deps = ["//third_party/protobuf:shim"],
)
